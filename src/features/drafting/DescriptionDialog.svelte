<script lang="ts">
  import { Drafter } from '../../app/drafter.svelte.ts';
  import { causeOf } from '../../app/notices.svelte.ts';
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import AskBar from '../../ui/common/AskBar.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import CopyButton from '../../ui/common/CopyButton.svelte';
  import Dialog from '../../ui/common/Dialog.svelte';
  import FramedDiff from '../../ui/common/FramedDiff.svelte';
  import TextField from '../../ui/common/TextField.svelte';
  import { acceptDescription, proposeDescription } from './better-description.ts';

  const { tool }: { tool: OpenTool } = $props();
  const { workspace } = getApp();
  const drafter = new Drafter<string>(workspace);
  const proposed = $derived(drafter.proposal?.value);
  let wish = $state('');

  async function accept(description: string): Promise<void> {
    try {
      await acceptDescription(tool, description, workspace);
      workspace.dialog = undefined;
      workspace.notices.tell('The draft has the new description. An evaluation can show whether it helps.');
    } catch (error) {
      drafter.error = causeOf(error);
    }
  }
</script>

<Dialog title="Improve the description of {tool.saved.tool.name}" width="48rem">
  <TextField
    label="What should change? (optional)"
    placeholder="Models call it for questions about the past, which it cannot answer."
    isProse
    value={wish}
    oninput={(text) => (wish = text)}
  />
  <AskBar
    {drafter}
    verb="Suggest"
    onask={() => drafter.ask((asking) => proposeDescription(tool, wish, workspace, asking))}
  />
  {#if proposed}
    <FramedDiff
      label="Change to the description"
      sides={['Now', 'Suggested']}
      before={tool.saved.tool.description ?? ''}
      after={proposed}
    />
  {/if}
  <div>
    <p class="hint">
      The model is sent this tool's definition and code, and the descriptions of up to ten tools like it.
    </p>
    {#if proposed}<CopyButton label="Copy the suggestion" text={() => proposed} />{/if}
  </div>

  {#snippet actions()}
    <button
      class="button primary"
      disabled={!proposed || drafter.isRunning}
      onclick={() => proposed && accept(proposed)}
    >
      Accept
    </button>
  {/snippet}
</Dialog>

<style>
  div {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem;
  }
</style>
