<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Plus from '@lucide/svelte/icons/plus';
  import Search from '@lucide/svelte/icons/search';
  import Upload from '@lucide/svelte/icons/upload';
  import { countOf } from '../../app/notices.svelte.ts';
  import SelectionBar from '../../features/library/SelectionBar.svelte';
  import ToolList from '../../features/library/ToolList.svelte';
  import CommandButton from '../common/CommandButton.svelte';
  import { getApp } from '../common/context.ts';
  import Menu from '../common/Menu.svelte';
  import { ariaShortcut } from '../common/shortcut.ts';
  import ScreenLinks from './ScreenLinks.svelte';
  import ThemeButton from './ThemeButton.svelte';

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
  <div class="brand">
    <img src="./icon.svg" alt="" width="22" height="22" />
    <h1>Toolwright</h1>
    <Menu
      label="New tool"
      class=""
      groups={[
        [commands.newJavaScript, commands.newTypeScript, commands.newPython, commands.newInstruction],
        [commands.newFromExample, commands.newFromModel],
      ]}
    >
      <Plus size={15} />New
    </Menu>
  </div>

  <ScreenLinks />

  <div class="search">
    <Search size={14} />
    <input
      id="tool-search"
      class="input"
      type="search"
      autocomplete="off"
      aria-label={commands.search.label}
      aria-keyshortcuts={ariaShortcut(commands.search)}
      placeholder="Search {countOf(library.all.length, 'tool')}"
      bind:value={library.query}
      onkeydown={leaveSearch}
    />
    <select class="hint" aria-label="Filter by status" bind:value={library.filter}>
      <option value="active">All but archived</option>
      <option value="draft">Drafts</option>
      <option value="published">Published</option>
      <option value="archived">Archived</option>
    </select>
  </div>

  {#if library.isSelecting}<SelectionBar />{/if}
  <ToolList bind:this={list} />

  <div class="foot">
    <CommandButton command={commands.import} icon={Upload} class="quiet" />
    <ThemeButton />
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

  .brand {
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.4rem;
    height: var(--bar-height);
    padding: 0 0.5rem 0 0.75rem;
  }

  h1 {
    flex: 1;
    font-size: 0.9375rem;
    letter-spacing: -0.01em;
  }

  .search {
    position: relative;
    margin: 0 0.5rem;
  }

  select {
    height: 1.5rem;
    margin: 0.25rem;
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
