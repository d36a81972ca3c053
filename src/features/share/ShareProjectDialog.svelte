<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { getAbortSignal } from 'svelte';
  import { SvelteMap } from 'svelte/reactivity';
  import { download } from '../../app/download.ts';
  import { countOf } from '../../app/notices.svelte.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import CopyTextButton from '../../ui/common/CopyTextButton.svelte';
  import Dialog from '../../ui/common/Dialog.svelte';
  import FindingList from '../../ui/common/FindingList.svelte';
  import LinkField from './LinkField.svelte';
  import { projectSharer, type SharedProject } from './share-link.ts';

  const { workspace } = getApp();
  let includesTests = $state(false);
  let shared = $state.raw<SharedProject>();
  let isWriting = $state(true);
  const choices = new SvelteMap<string, boolean>();
  const reading = projectSharer(workspace);

  $effect(() => {
    const [signal, withTests, chosen] = [getAbortSignal(), includesTests, new Map(choices)];
    isWriting = true;
    void workspace.attempt('make the link', async () => {
      const made = await (await reading)(withTests, chosen);
      if (!signal.aborted) [shared, isWriting] = [made, false];
    });
  });
</script>

<Dialog title="Share {workspace.projects.name}" width="34rem" cancelLabel="Done">
  {#if shared}
    <p>
      The link or file holds a copy of {countOf(shared.toolCount, 'tool')}, {countOf(
        shared.fileCount,
        'file',
      )} and the procedures, so nothing is uploaded. Its reader approves what the tools ask for in one checklist.
      The values of your variables stay here, and so do archived tools.
    </p>
    <label class="checkbox">
      <input type="checkbox" bind:checked={includesTests} />Include tests and evaluation suites, with any
      recorded data
    </label>
    {#if shared.findings.length > 0}<FindingList findings={shared.findings} {choices} />{/if}
    {#if shared.problems.length > 0}<Banner tone="warning" text={shared.problems.join('\n')} />{/if}
    {#if shared.href}
      <LinkField href={shared.href} />
    {:else}
      <Banner tone="warning" text="This project is too long for a link. Send it as a file." />
    {/if}
  {:else}
    <p class="hint" role="status">Making the link…</p>
  {/if}
  {#snippet actions()}
    <button
      class={['button', { primary: shared && !shared.href }]}
      disabled={isWriting}
      onclick={() => shared && download(shared.file)}
    >
      <Download size={15} />Download as a file
    </button>
    {#if !shared || shared.href}
      <CopyTextButton label="Copy link" text={isWriting ? undefined : shared?.href} class="primary" />
    {/if}
  {/snippet}
</Dialog>
