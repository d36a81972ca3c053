<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Plus from '@lucide/svelte/icons/plus';
  import Search from '@lucide/svelte/icons/search';
  import Upload from '@lucide/svelte/icons/upload';
  import SelectionBar from '../../features/library/SelectionBar.svelte';
  import ToolList from '../../features/library/ToolList.svelte';
  import CommandButton from '../common/CommandButton.svelte';
  import { getApp } from '../common/context.ts';
  import Menu from '../common/Menu.svelte';
  import { ariaShortcut } from '../common/shortcut.ts';

  const app = getApp();
  const { library, workbench } = app.workspace;
  const commands = $derived(app.commands);
  let list = $state<{ focusRow: (index: number) => void }>();

  function leaveSearch(event: KeyboardEvent): void {
    const [first] = library.matches;
    if (event.key === 'Enter' && first) void workbench.open(first.id);
    if (event.key !== 'ArrowDown') return;
    event.preventDefault();
    list?.focusRow(0);
  }
</script>

<aside aria-label="Library">
  <div class="head">
    <div class="search">
      <Search size={14} />
      <input
        id="tool-search"
        class="input"
        type="search"
        autocomplete="off"
        aria-label={commands.search.label}
        aria-keyshortcuts={ariaShortcut(commands.search)}
        placeholder="Search"
        bind:value={library.query}
        onkeydown={leaveSearch}
      />
    </div>
    <Menu
      label="New tool"
      class=""
      groups={[
        [commands.newJavaScript, commands.newTypeScript, commands.newPython, commands.newInstruction],
        [commands.newFromExample, commands.newFromModel, commands.connect],
      ]}
    >
      <Plus size={15} /><span class="if-room">New</span>
    </Menu>
  </div>
  <select class="hint" aria-label="Filter by status" bind:value={library.filter}>
    <option value="active">All but archived</option>
    <option value="draft">Drafts</option>
    <option value="published">Published</option>
    <option value="archived">Archived</option>
  </select>

  {#if library.isSelecting}<SelectionBar />{/if}
  <ToolList bind:this={list} />

  <div class="foot">
    <CommandButton command={commands.import} icon={Upload} class="quiet" />
    <Menu
      label="Library actions"
      class="quiet icon"
      groups={[
        [commands.testAll, commands.select, commands.exportAll],
        [commands.palette, commands.shortcuts],
      ]}
    >
      <Ellipsis size={16} />
    </Menu>
  </div>
</aside>

<style>
  aside {
    display: flex;
    flex-direction: column;
    height: 100%;
    background: var(--surface-sunken);
  }

  .head {
    display: flex;
    gap: 0.375rem;
    padding: 0.5rem 0.5rem 0;
  }

  .search {
    position: relative;
    flex: 1;
    min-width: 0;
  }

  select {
    flex: none;
    align-self: start;
    height: 1.5rem;
    margin: 0.25rem 0.75rem;
    border: 0;
    background: var(--surface-sunken);
    color: var(--text-muted);
    font-size: var(--text-small);
  }

  .search :global(svg) {
    position: absolute;
    top: calc(var(--control-height) / 2 - 7px);
    left: 0.55rem;
    color: var(--text-muted);
  }

  .search input {
    padding-left: 1.75rem;
    text-overflow: ellipsis;
  }

  .foot {
    display: flex;
    padding: 0.375rem 0.5rem;
    border-top: 1px solid var(--line);
  }

  .foot > :global(:first-child) {
    margin-right: auto;
  }
</style>
