<script lang="ts">
  import { countOf } from '../../app/notices.svelte.ts';
  import { toolHref } from '../../app/router.svelte.ts';
  import { askToDelete } from '../../app/tool-actions.ts';
  import type { StoredTool } from '../../storage/records.ts';
  import { hostOf } from '../../tool/server.ts';
  import type { Server } from '../../tool/types.ts';
  import { getApp } from '../../ui/common/context.ts';
  import ShowMore from '../../ui/common/ShowMore.svelte';

  interface Props {
    server: Server;
    /** None, if only a sign-in is left of it. */
    tools: StoredTool[];
    isSignedIn: boolean;
    signOut: (server: Server) => unknown;
  }

  const { tools, server, isSignedIn, signOut }: Props = $props();
  const { workspace } = getApp();
  const host = $derived(hostOf(server));
  const headers = $derived(Object.keys(server.headers ?? {}));
  let shown = $state(100);

  /** Given its server, since the card is gone once the tools are. */
  function disconnect(from: Server): Promise<void> {
    const ids = tools.map(({ id }) => id);
    return workspace.attempt('delete the tools', () => askToDelete(workspace, ids, () => void signOut(from)));
  }
</script>

<section class="card stack" aria-label={host}>
  <div class="controls">
    <div class="about">
      <h3>{server.name ?? host}</h3>
      <p class="hint code">{server.url ?? 'stdio, through the toolwright command'}</p>
      <p class="hint">
        {countOf(tools.length, 'tool')}{headers.length > 0 ? ` · sends ${headers.join(', ')}` : ''}{isSignedIn
          ? ' · signed in'
          : ''}
      </p>
    </div>
    <button class="button" onclick={() => (workspace.dialog = { kind: 'connect', server, isRefresh: true })}>
      Refresh
    </button>
    {#if server.url !== undefined}
      <button class="button" onclick={() => (workspace.dialog = { kind: 'connect', server })}>Edit…</button>
    {/if}
    {#if isSignedIn}<button class="button" onclick={() => signOut(server)}>Sign out</button>{/if}
    {#if tools.length > 0}<button class="button" onclick={() => disconnect(server)}>Disconnect…</button>{/if}
  </div>
  <p class="controls">
    {#each tools.slice(0, shown) as { id, draft, isArchived } (id)}
      <a class="code" href={toolHref(id)}>{draft.tool.name}{isArchived ? ' (archived)' : ''}</a>
    {/each}
  </p>
  <ShowMore bind:shown total={tools.length} />
</section>

<style>
  section {
    overflow-wrap: anywhere;
  }

  div.controls {
    align-items: start;
    column-gap: 0.375rem;
  }

  h3 {
    margin: 0;
    font-size: inherit;
  }

  .about {
    flex: 1 1 16rem;
    min-width: 0;
  }
</style>
