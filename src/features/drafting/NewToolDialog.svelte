<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import X from '@lucide/svelte/icons/x';
  import type { DraftedTool } from '../../agent/drafting/tool.ts';
  import { Drafter } from '../../app/drafter.svelte.ts';
  import { countOf } from '../../app/notices.svelte.ts';
  import { formatJson } from '../../schema/json.ts';
  import { CODE_LANGUAGES, languageName } from '../../tool/languages.ts';
  import type { CodeLanguage } from '../../tool/types.ts';
  import AskBar from '../../ui/common/AskBar.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import Dialog from '../../ui/common/Dialog.svelte';
  import FramedDiff from '../../ui/common/FramedDiff.svelte';
  import SelectField from '../../ui/common/SelectField.svelte';
  import TextField from '../../ui/common/TextField.svelte';
  import { acceptTool, proposeTool } from './new-tool.ts';

  const LANGUAGES = Object.fromEntries(
    CODE_LANGUAGES.map((name) => [name, languageName(name).full]),
  ) as Record<CodeLanguage, string>;

  const { workspace } = getApp();
  const drafter = new Drafter<DraftedTool>(workspace);
  const drafted = $derived(drafter.proposal?.value);
  let sentence = $state('');
  let language = $state<CodeLanguage>('javascript');
  let isAdding = $state(false);

  async function accept(tool: DraftedTool): Promise<void> {
    isAdding = true;
    await workspace.attempt('add the tool', async () => {
      await acceptTool(tool, workspace);
      workspace.dialog = undefined;
    });
    isAdding = false;
  }
</script>

<Dialog title="Draft a tool with a model" width="48rem">
  <TextField
    label="What should the tool do?"
    placeholder="Count the working days between two dates."
    isProse
    value={sentence}
    oninput={(text) => (sentence = text)}
  />
  <AskBar
    {drafter}
    verb="Draft"
    isReady={sentence.trim() !== ''}
    onask={() => drafter.ask((asking) => proposeTool(sentence, language, asking))}
  >
    <SelectField
      label="Language"
      options={LANGUAGES}
      value={language}
      onchange={(name) => (language = name)}
    />
  </AskBar>

  {#if drafted && drafter.proposal}
    {const { source = '', formatVersion, language: _, ...definition } = $derived(drafted.tool)}
    {const { results } = $derived(drafted)}
    <div>
      <p role="status">
        <strong class="code">{definition.name}</strong>: {results.filter(({ passed }) => passed).length} of
        {countOf(results.length, 'test')} passed, after {countOf(drafter.proposal.attempts, 'attempt')}.
      </p>
      <ul aria-label="Tests">
        {#each results as { name, passed }, index (index)}
          {const Icon = $derived(passed ? Check : X)}
          <li class={{ passed }}>
            <Icon size={14} role="img" aria-label={passed ? 'Passed' : 'Failed'} /><span>{name}</span>
          </li>
        {/each}
      </ul>
    </div>
    <FramedDiff label="New code" after={source.trimEnd()} />
    <FramedDiff label="New definition and tests" after={formatJson(definition)} />
  {/if}
  <p class="hint">
    The model writes the tests too, so read both. Its code sees no variable, memory or host until you allow
    it.
  </p>

  {#snippet actions()}
    <button
      class="button primary"
      disabled={!drafted || drafter.isRunning || isAdding}
      onclick={() => drafted && accept(drafted)}
    >
      Accept
    </button>
  {/snippet}
</Dialog>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0.125rem 1rem;
    padding: 0.25rem 0 0;
  }

  li {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    color: var(--danger);
    overflow-wrap: anywhere;
  }

  .passed {
    color: var(--accent);
  }

  span {
    color: var(--text);
  }
</style>
