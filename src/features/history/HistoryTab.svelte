<script lang="ts">
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import { formatJson, sameJson } from '../../schema/json.ts';
  import type { Version } from '../../storage/records.ts';
  import type { Tool } from '../../tool/types.ts';
  import CommandButton from '../../ui/common/CommandButton.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import Diff from '../../ui/common/Diff.svelte';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import { formatTime } from '../../ui/common/format.ts';

  const { tool }: { tool: OpenTool } = $props();
  const app = getApp();
  const { workspace } = app;
  const { saved } = $derived(tool);
  let versions = $state.raw<Version[]>();
  let left = $derived(versions?.[0]?.number);
  /** 0 is the draft. */
  let right = $state(0);
  const older = $derived(versions?.find(({ number }) => number === left));
  const newer = $derived(versions?.find(({ number }) => number === right)?.tool ?? saved.tool);
  const canRestore = $derived(
    saved.status !== 'archived' &&
      older &&
      asText({ ...older.tool, name: saved.tool.name }) !== asText(saved.tool),
  );

  $effect(() => {
    const { id } = saved;
    const read = (): void =>
      void workspace.attempt('read the versions', async () => {
        const latest = await workspace.store.versions(id);
        // An equal list would put the left side back to the newest.
        if (id === saved.id && !sameJson(latest, versions)) versions = latest;
      });
    read();
    return workspace.connection.onChange(({ written }) => written.some((each) => each.id === id) && read());
  });

  function nameOf(number: number): string {
    return number > 0 ? `Version ${number}` : 'Replaced draft';
  }

  /** The code as code, and all else as JSON in one order. */
  function asText({ source = '', parsed, ...definition }: Tool): string {
    const fields = Object.entries(definition).sort(([a], [b]) => (a < b ? -1 : 1));
    return `${source.trimEnd()}\n\n${formatJson(Object.fromEntries(fields))}\n`;
  }

  function restore({ number, tool: version }: Version): void {
    const which = number > 0 ? `version ${number}` : 'the replaced draft';
    const action = async (): Promise<void> => {
      const restored = saved;
      await workspace.store.keepDraft(restored.id, restored.tool);
      restored.replace(version);
      const { name } = restored.tool;
      const renamed = name === version.name ? '' : `, except that it keeps the name ${name}`;
      workspace.notices.tell(`The draft is now a copy of ${which}${renamed}.`);
    };
    if (saved.versionInDraft !== undefined) return void workspace.attempt('restore', action);
    workspace.confirm(`Restore ${which}?`, 'It replaces the draft, which is kept here in History.', action);
  }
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
  {const before = $derived(asText(older.tool))}
  {const after = $derived(asText(newer))}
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
