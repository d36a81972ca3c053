<script lang="ts">
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import { sameJson } from '../../schema/json.ts';
  import { thaw } from '../../storage/files.ts';
  import type { Version } from '../../storage/records.ts';
  import CommandButton from '../../ui/common/CommandButton.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import Diff from '../../ui/common/Diff.svelte';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import { formatTime } from '../../ui/common/format.ts';
  import { diffText } from './diff-text.ts';
  import { askToRestore } from './restore.ts';

  const { tool }: { tool: OpenTool } = $props();
  const app = getApp();
  const { workspace } = app;
  const { saved } = $derived(tool);
  let frozen: Version[] | undefined;
  /** Each with its files. */
  let versions = $state.raw<Version[]>();
  let left = $derived(versions?.[0]?.number);
  /** 0 is the draft. */
  let right = $state(0);
  const older = $derived(versions?.find(({ number }) => number === left));
  const newer = $derived(versions?.find(({ number }) => number === right)?.tool ?? saved.tool);
  const canRestore = $derived(
    saved.status !== 'archived' &&
      older &&
      diffText({ ...older.tool, name: saved.tool.name }, saved.tool) !== diffText(saved.tool, older.tool),
  );

  $effect(() => {
    const { id } = saved;
    const read = (): void =>
      void workspace.attempt('read the versions', async () => {
        const latest = await workspace.store.versions(id);
        // An equal list would put the left side back to the newest.
        if (sameJson(latest, frozen)) return;
        const tools = await thaw(workspace.connection, latest);
        if (id !== saved.id) return;
        frozen = latest;
        versions = latest.map((version, index) => ({ ...version, tool: tools[index] ?? version.tool }));
      });
    read();
    return workspace.connection.onChange(({ written }) => written.some((each) => each.id === id) && read());
  });

  function nameOf(number: number): string {
    return number > 0 ? `Version ${number}` : 'Replaced draft';
  }

  const restore = ({ number, tool: version }: Version): Promise<void> =>
    workspace.attempt('restore', () => askToRestore(workspace, saved, number, version));
</script>

{#snippet options()}
  {#each versions ?? [] as { number, publishedAt } (number)}
    <option value={number}>
      {nameOf(number)}, {formatTime(publishedAt)}
    </option>
  {/each}
{/snippet}

{#if versions?.length === 0}
  <EmptyState
    title="No versions yet"
    text="Publishing freezes the draft as a numbered version, which you can compare and restore here."
  >
    <CommandButton command={app.commands.publish} />
  </EmptyState>
{:else if older}
  <div class="bar">
    <div>
      <select class="input" aria-label="Version on the left" bind:value={left}>{@render options()}</select>
      <button
        class="button"
        aria-disabled={!canRestore || undefined}
        onclick={() => canRestore && restore(older)}
      >
        Restore
      </button>
    </div>
    <select class="input" aria-label="Version on the right" bind:value={right}>
      <option value={0}>Draft</option>{@render options()}
    </select>
  </div>
  {const before = $derived(diffText(older.tool, newer))}
  {const after = $derived(diffText(newer, older.tool))}
  {#if before === after}
    <EmptyState title="No differences" text="Pick another version, or edit the draft." />
  {:else}
    <Diff {before} {after} sides={[nameOf(older.number), right ? nameOf(right) : 'Draft']} />
  {/if}
{/if}

<style>
  .bar {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(21rem, 100%), 1fr));
    gap: 0.5rem 1rem;
    padding: 0.625rem var(--gutter);
    border-bottom: 1px solid var(--line);
  }

  .bar div {
    display: flex;
    gap: 0.5rem;
  }
</style>
