<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import FileIcon from '@lucide/svelte/icons/file';
  import FileCode from '@lucide/svelte/icons/file-code';
  import { SvelteMap } from 'svelte/reactivity';
  import { fileHref } from '../../app/router.svelte.ts';
  import { foldersAbove } from '../../schema/paths.ts';
  import { languageOfFile } from '../../tool/files.ts';
  import { getApp } from '../../ui/common/context.ts';
  import { treeRows } from './tree.ts';

  /** With more files than this, folders start closed. */
  const FEW_FILES = 60;

  const { openPath }: { openPath: string | undefined } = $props();
  const { files } = getApp().workspace;
  /** As text, so that typing in a file draws nothing here again. */
  const listed = $derived(files.view.records.map(({ path }) => path).join('\n'));
  const paths = $derived(listed.split('\n').filter(Boolean));
  const rows = $derived(treeRows(paths));
  const toggled = new SvelteMap<string, boolean>();
  const shown = $derived(rows.filter(({ path }) => foldersAbove(path).every(isOpen)));

  function isOpen(folder: string): boolean {
    return toggled.get(folder) ?? (paths.length <= FEW_FILES || `${openPath}/`.startsWith(`${folder}/`));
  }

  // What is opened by a link or an error must be in view.
  $effect(() => {
    for (const folder of foldersAbove(openPath ?? '')) toggled.set(folder, true);
  });
</script>

<nav aria-label="Files">
  <ul>
    {#each shown as { path, name, depth, isFolder } (path)}
      <li style:--depth={depth}>
        {#if isFolder}
          <button
            class="toggle"
            data-repeats
            aria-label="Contents of {path}"
            aria-expanded={isOpen(path)}
            onclick={() => toggled.set(path, !isOpen(path))}
          >
            <ChevronRight size={14} />
          </button>
        {:else}
          {const Icon = $derived(languageOfFile(path) ? FileCode : FileIcon)}
          <span class="toggle"><Icon size={14} /></span>
        {/if}
        <a
          class="code truncate"
          href={fileHref(path)}
          title={path}
          aria-current={path === openPath && 'page'}
          onclick={() => isFolder && toggled.set(path, true)}
        >
          {name}
        </a>
      </li>
    {/each}
  </ul>
</nav>

<style>
  nav {
    overflow: auto;
  }

  ul {
    margin: 0;
    padding: 0.375rem;
    list-style: none;
  }

  li {
    display: flex;
    align-items: center;
    height: calc(var(--control-height) - 0.25rem);
    padding-left: calc(var(--depth) * 0.875rem);
    border-radius: var(--radius);
    content-visibility: auto;
  }

  li:hover {
    background: var(--surface-hover);
  }

  li:has([aria-current='page']) {
    background: var(--accent-soft);
  }

  .toggle {
    display: grid;
    flex: none;
    place-content: center;
    width: 1.5rem;
    height: 100%;
    outline-offset: -2px;
    color: var(--text-muted);
  }

  [aria-expanded='true'] {
    rotate: 90deg;
  }

  a {
    flex: 1;
    outline-offset: -2px;
    color: inherit;
    line-height: calc(var(--control-height) - 0.25rem);
    text-decoration: none;
  }
</style>
