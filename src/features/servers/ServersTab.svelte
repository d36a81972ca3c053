<script lang="ts">
  import Plug from '@lucide/svelte/icons/plug';
  import { onMount } from 'svelte';
  import { manualHref } from '../../app/router.svelte.ts';
  import { signIns } from '../../app/servers/sign-ins.ts';
  import type { StoredTool } from '../../storage/records.ts';
  import { forgetSignIn, signedInUrls } from '../../storage/sign-ins.ts';
  import { hostOf, serverOf } from '../../tool/server.ts';
  import type { Server } from '../../tool/types.ts';
  import CommandButton from '../../ui/common/CommandButton.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import { keyOf } from './changes.ts';
  import ServerCard from './ServerCard.svelte';

  const app = getApp();
  const { workspace } = app;
  /** Absent until they have been read. */
  let tools = $state.raw<StoredTool[]>();
  // A sign-in begins only while a dialog is open.
  let signedIn = $derived((void workspace.dialog, signedInUrls()));

  const cards = $derived.by(() => {
    const byServer = Map.groupBy(tools ?? [], ({ draft }) => keyOf(serverOf(draft.tool) ?? {}));
    const used = Array.from(byServer.values(), (all) => ({
      server: serverOf(all[0]?.draft.tool ?? {}) ?? {},
      tools: all,
    }));
    const unused = signedIn.filter((url) => !used.some(({ server }) => server.url === url));
    return [...used, ...unused.map((url): (typeof used)[number] => ({ server: { url }, tools: [] }))];
  });

  function signOut(server: Server): Promise<void> {
    forgetSignIn(server.url ?? '');
    signedIn = signedInUrls();
    return workspace.attempt('close the connection', async () =>
      (await import('../../call/mcp/sessions.ts')).closeSessions(signIns, hostOf(server)),
    );
  }

  onMount(() =>
    workspace.watch('tools', 'read the tools', async () => {
      tools = (await workspace.tools.read()).filter(({ draft }) => serverOf(draft.tool));
    }),
  );
</script>

{#if tools && cards.length === 0}
  <EmptyState
    title="No MCP server is connected"
    text="Connect one to try, test and evaluate its tools beside your own."
  >
    <CommandButton command={app.commands.connect} icon={Plug} class="primary" />
    <a class="checkbox" href={manualHref('connect')}>How it works</a>
  </EmptyState>
{:else if tools}
  <div class="sheet">
    <div class="stack">
      <CommandButton command={app.commands.connect} icon={Plug} />
      {#each cards as card (keyOf(card.server))}<ServerCard
          {...card}
          isSignedIn={signedIn.includes(card.server.url ?? '')}
          {signOut}
        />{/each}
    </div>
  </div>
{/if}
