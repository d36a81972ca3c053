<script lang="ts">
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import { fileEntryOf } from '../../tool/entry.ts';
  import { CODE_LANGUAGES, languageName } from '../../tool/languages.ts';
  import { serverOf } from '../../tool/server.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import CommandButton from '../../ui/common/CommandButton.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import Editor from '../../ui/common/editor/Editor.svelte';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import Lazy from '../../ui/common/Lazy.svelte';

  const { tool }: { tool: OpenTool } = $props();
  const { saved, codeError } = $derived(tool);
  const { language, source = '', description = '' } = $derived(saved.tool);
  const entry = $derived(fileEntryOf(saved.tool));
  const server = $derived(serverOf(saved.tool));
  const app = getApp();
  const id = $props.id();
  const isArchived = $derived(saved.status === 'archived');
  const { followsCode, undeclared, drift } = $derived(
    tool.review.findings ?? { followsCode: false, undeclared: [], drift: [] },
  );
</script>

<div class="description">
  <div class="heading">
    <label class="label" for={id}>
      Description {#if followsCode}<span class="hint">follows the code</span>{/if}
    </label>
    <CommandButton command={app.commands.describe} class="quiet small" />
  </div>
  <textarea
    {id}
    class="input"
    rows="2"
    readonly={isArchived || followsCode}
    placeholder="What the tool does, when to use it and what it returns. A model reads this to choose it."
    bind:value={() => description, (text) => saved.edit({ description: text })}></textarea>
</div>

{#if language === 'instruction'}
  <Lazy module={import('./InstructionBar.svelte')} props={{ tool }} what="The choice of model" />
{/if}
{#if entry && language}
  <Lazy module={import('./EntryFile.svelte')} props={{ tool, entry }} what="The file" />
{:else if language === 'instruction'}
  <Editor
    label="Instruction"
    documentId="{saved.id}:code"
    {language}
    value={source}
    tool={() => saved.tool}
    isReadOnly={isArchived}
    onchange={(text) => tool.setSource(text)}
  />
{:else if language}
  <Lazy module={import('./OwnSource.svelte')} props={{ tool }} what="The editor" fills="pane" />
{/if}
{#if language}
  {#if codeError && (codeError.kind === 'syntax' || codeError === tool.definitionError)}
    <Banner tone="danger" text={codeError.message}>
      {#if codeError.file !== undefined && codeError.file !== entry?.path}
        {const { file = '', line } = $derived(codeError)}
        <button class="button small" onclick={() => app.workspace.workbench.openFile(file, line)}>
          {file}
        </button>
      {:else if codeError.line}
        <button class="button small" onclick={() => (tool.lineToShow = codeError.line)}>
          Line {codeError.line}
        </button>
      {/if}
    </Banner>
  {:else if undeclared.length + drift.length > 0}
    {const verdict = $derived(undeclared.length === 1 ? 'is not an input' : 'are not inputs')}
    {const expected = $derived(`The code expects ${undeclared.join(', ')}, which ${verdict}.`)}
    <Banner tone="warning" text={undeclared.length > 0 ? expected : drift.join(' ')}>
      <CommandButton command={app.commands.parse} class="small" />
    </Banner>
  {/if}
{:else if server}
  <Lazy module={import('./ServerPanel.svelte')} props={{ tool, server }} what="The server" />
{:else}
  <EmptyState title="This definition has no code yet" text="Choose a language to write it in.">
    {#each CODE_LANGUAGES as choice (choice)}
      <button class="button" disabled={isArchived} onclick={() => tool.details.setLanguage(choice)}>
        {languageName(choice).full}
      </button>
    {/each}
    <button class="button" disabled={isArchived} onclick={() => tool.details.setLanguage('instruction')}>
      An instruction for a model
    </button>
  </EmptyState>
{/if}

<style>
  .description {
    display: grid;
    gap: 0.25rem;
    padding: 0.75rem var(--gutter);
    border-bottom: 1px solid var(--line);
  }

  .heading {
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin-top: -0.375rem;
  }

  textarea.input {
    max-height: 7lh;
  }
</style>
