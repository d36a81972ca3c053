<script lang="ts">
  import { CODE_LANGUAGES, languageName } from '../../tool/languages.ts';
  import type { OpenTool } from '../../workspace/open-tool.svelte.ts';
  import Banner from '../common/Banner.svelte';
  import EmptyState from '../common/EmptyState.svelte';
  import Editor from '../editor/Editor.svelte';

  const { tool }: { tool: OpenTool } = $props();
  const { saved, codeError } = $derived(tool);
  const { language, source = '', description = '' } = $derived(saved.tool);
  const id = $props.id();
</script>

<div class="description">
  <label class="label" for={id}>Description</label>
  <textarea
    {id}
    class="input"
    rows="2"
    placeholder="What the tool does, when to use it and what it returns. A model reads this to choose it."
    bind:value={() => description, (text) => saved.edit({ description: text })}></textarea>
</div>

{#if language}
  <Editor
    label="Code"
    documentId="{saved.id}:code"
    language={language === 'instruction' ? 'text' : language}
    value={source}
    problem={codeError}
    tool={() => saved.tool}
    onchange={(text) => saved.edit({ source: text })}
    bind:lineToShow={tool.lineToShow}
  />
  {#if codeError?.kind === 'syntax'}
    <Banner tone="danger" text={codeError.message}>
      {#if codeError.line}
        <button class="button small" onclick={() => (tool.lineToShow = codeError.line)}>
          Line {codeError.line}
        </button>
      {/if}
    </Banner>
  {/if}
{:else}
  <EmptyState title="This definition has no code yet" text="Choose a language to write it in.">
    {#each CODE_LANGUAGES as choice (choice)}
      <button class="button" onclick={() => tool.details.setLanguage(choice)}>
        {languageName(choice).full}
      </button>
    {/each}
  </EmptyState>
{/if}

<style>
  .description {
    display: grid;
    gap: 0.25rem;
    padding: 0.75rem var(--gutter);
    border-bottom: 1px solid var(--line);
  }

  textarea.input {
    max-height: 7lh;
  }
</style>
