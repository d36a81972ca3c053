<script lang="ts">
  import { countOf } from '../../app/notices.svelte.ts';
  import { toolHref } from '../../app/router.svelte.ts';
  import { signIns } from '../../app/servers/sign-ins.ts';
  import { askToDelete } from '../../app/tool-actions.ts';
  import type { StoredTool } from '../../storage/records.ts';
  import { forgetSignIn } from '../../storage/sign-ins.ts';
  import { hostOf, serverOf } from '../../tool/server.ts';
  import type { Server } from '../../tool/types.ts';
  import { getApp } from '../../ui/common/context.ts';
  import ShowMore from '../../ui/common/ShowMore.svelte';

  /** The project's tools on one server. */
  const { tools }: { tools: StoredTool[] } = $props();
  const { workspace } = getApp();
  const server = $derived(serverOf(tools[0]?.draft.tool ?? {}) ?? {});
  const host = $derived(hostOf(server));
  const headers = $derived(Object.keys(server.headers ?? {}));
  // A sign-in begins or ends only while a dialog is open.
  let isSignedIn = $derived((void workspace.dialog, signIns.tokenFor(server.url ?? '') !== undefined));
  let shown = $state(100);

  /** Given its server, since the card is gone once the tools are. */
  function signOut(from: Server): Promise<void> {
    forgetSignIn(from.url ?? '');
    isSignedIn = false;
    return workspace.attempt('close the connection', async () =>
      (await import('../../call/mcp/sessions.ts')).closeSessions(signIns, hostOf(from)),
    );
  }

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
    <button class="button" onclick={() => disconnect(server)}>Disconnect…</button>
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
