<script lang="ts">
  import { onMount } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import type { Dialog } from '../../app/dialogs.ts';
  import { countOf } from '../../app/notices.svelte.ts';
  import { screenHref } from '../../app/router.svelte.ts';
  import CommandButton from '../../ui/common/CommandButton.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import ShowMore from '../../ui/common/ShowMore.svelte';
  import { Overview, tokensOf } from './overview.svelte.ts';
  import ToolRow from './ToolRow.svelte';

  const ACTIONS = [
    { kind: 'test-all', label: 'Run tests' },
    { kind: 'publish-many', label: 'Publish…' },
    { kind: 'checklist', label: 'Permissions…' },
    { kind: 'export', label: 'Export…' },
    { kind: 'transfer', label: 'Copy or move…' },
  ] as const satisfies { kind: Dialog['kind']; label: string }[];

  const app = getApp();
  const { workspace } = app;
  const { workbench } = workspace;
  const overview = new Overview(workspace);
  const checked = new SvelteSet<string>();
  const tools = $derived(overview.tools ?? []);
  const active = $derived(tools.filter(({ isArchived }) => !isArchived));
  const selected = $derived(tools.filter(({ id }) => checked.has(id)));
  /** With no selection, an action is for every tool that is not archived. */
  const subjects = $derived(selected.length > 0 ? selected : active);
  const tokens = $derived(subjects.reduce((sum, { draft }) => sum + tokensOf(draft.tool), 0));
  let shown = $state(100);

  onMount(() => {
    // A project that came from someone else opens at its checklist, once.
    if (workbench.itemId === 'permissions') {
      workbench.go(screenHref('project'), { replace: true });
      workspace.dialog = { kind: 'checklist' };
    }
    return overview.follow();
  });

  function act(kind: (typeof ACTIONS)[number]['kind']): void {
    // An export of every tool is one of the project, with its name and all its files.
    if (kind === 'export' && selected.length === 0) workspace.dialog = { kind };
    else workspace.dialog = { kind, ids: subjects.map(({ id }) => id) };
  }

  function setChecked(ids: string[], isOn: boolean): void {
    for (const id of ids) {
      if (isOn) checked.add(id);
      else checked.delete(id);
    }
  }
</script>

{#if overview.tools?.length === 0}
  <EmptyState title="This project has no tools yet" text="Write one, start from an example, or import some.">
    <CommandButton command={app.commands.newFromExample} class="primary" />
    <CommandButton command={app.commands.newJavaScript} />
    <CommandButton command={app.commands.import} />
    <CommandButton command={app.commands.connect} />
  </EmptyState>
{:else if overview.tools}
  <div class="controls bar" role="group" aria-label="Actions on tools">
    <span class="hint" role="status">
      {selected.length > 0
        ? `${selected.length.toLocaleString('en-US')} selected`
        : `All ${countOf(active.length, 'active tool')}`}, about {countOf(tokens, 'token')} in each request
    </span>
    {#each ACTIONS as { kind, label } (kind)}
      <button class="button" disabled={subjects.length === 0} onclick={() => act(kind)}>
        {label}
      </button>
    {/each}
  </div>
  <div class="scroller">
    <table aria-label="Tools of the project">
      <thead>
        <tr>
          <td>
            <input
              type="checkbox"
              aria-label="Select all tools"
              indeterminate={selected.length > 0 && selected.length < tools.length}
              bind:checked={
                () => selected.length === tools.length,
                (isOn) =>
                  setChecked(
                    tools.map(({ id }) => id),
                    isOn,
                  )
              }
            />
          </td>
          {#each ['Tool', 'Status', 'Tests', 'Advice', 'Providers'] as heading (heading)}<th scope="col">
              {heading}
            </th>{/each}
          <th scope="col" class="number" title="An estimate of what the definition adds to each request">
            Tokens
          </th>
        </tr>
      </thead>
      <tbody>
        {#each tools.slice(0, shown) as stored (stored.id)}
          <ToolRow
            {stored}
            isChecked={checked.has(stored.id)}
            oncheck={(isOn) => setChecked([stored.id], isOn)}
          />
        {/each}
      </tbody>
    </table>
    <div class="more"><ShowMore bind:shown total={tools.length} /></div>
  </div>
{/if}

<style>
  .bar {
    align-items: center;
    gap: 0.375rem;
    padding: 0.5rem var(--gutter);
    border-bottom: 1px solid var(--line);
    background: var(--surface-sunken);
  }

  .bar span {
    flex: 1 1 14rem;
  }

  .scroller {
    flex: 1;
    overflow: auto;
  }

  table {
    width: 100%;
    border-collapse: collapse;
    white-space: nowrap;
  }

  table :global(:is(th, td)) {
    height: 2.25rem;
    padding: 0 0.5rem;
    border-bottom: 1px solid var(--line);
    font-weight: inherit;
    text-align: left;
  }

  table :global(tr > :first-child) {
    width: 2rem;
    padding-left: var(--gutter);
    line-height: 0;
  }

  table :global(tr > .number) {
    padding-right: var(--gutter);
    font-variant-numeric: tabular-nums;
    text-align: right;
  }

  thead {
    position: sticky;
    top: 0;
    background: var(--surface);
    color: var(--text-muted);
    font-size: var(--text-small);
    font-weight: 500;
  }

  .more {
    padding: 0.5rem var(--gutter);
  }
</style>
