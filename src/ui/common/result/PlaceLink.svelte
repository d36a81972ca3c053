<script lang="ts">
  import { fileHref, toolHref } from '../../../app/router.svelte.ts';
  import { showPlace } from '../../../app/show-place.ts';
  import type { Place } from '../../../tool/types.ts';
  import { getApp } from '../context.ts';

  interface Props extends Place {
    /** The stored tool that ran. Without one, a file of the same path is not the file that ran. */
    toolId: string | undefined;
    /** Of the function. */
    name?: string;
  }

  const { toolId, name, file, line }: Props = $props();
  const { workspace } = getApp();
  const { library, files } = workspace;
  const href = $derived.by(() => {
    if (toolId === undefined) return undefined;
    return file === undefined
      ? library.find(toolId) && toolHref(toolId)
      : files.view.find(file) && fileHref(file);
  });

  function follow(event: MouseEvent): void {
    if (toolId === undefined || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    void workspace.attempt('open the code', () => showPlace(workspace, toolId, { file, line }));
  }
</script>

{#snippet label()}
  {#if name !== undefined}<span class="name">{name}</span>{/if}
  <span class="where">{file === undefined ? `line ${line}` : `${file}:${line}`}</span>
{/snippet}

{#if href}
  <a class="place code" {href} onclick={follow}>{@render label()}</a>
{:else}
  <span class="place code">{@render label()}</span>
{/if}

<style>
  .place {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 0.75rem;
    color: var(--text-muted);
    text-decoration: none;
    overflow-wrap: anywhere;
  }

  .name {
    color: var(--text);
  }

  .where {
    font-size: var(--text-small);
  }

  a .where {
    color: var(--accent);
    text-decoration: underline;
  }

  a:hover .where {
    color: var(--accent-hover);
  }
</style>
