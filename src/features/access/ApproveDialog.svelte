<script lang="ts">
  import { untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import { grantsFor, mayUse, requestsOf, type AccessRequest } from '../../app/run/access.ts';
  import { withWorkspaceStores } from '../../app/run/shared-stores.ts';
  import { getApp } from '../../ui/common/context.ts';
  import Dialog from '../../ui/common/Dialog.svelte';

  const { tool }: { tool: OpenTool } = $props();
  const { workspace } = getApp();
  const { variables, metadata } = workspace.data;

  // The list is what it was on opening, so that a tick never comes to mean something else.
  const { saved, tryIt } = untrack(() => tool);
  const shown = saved.tool;
  const storeNames = [
    ...(tryIt.task.value?.withheld.stores ?? []),
    ...saved.grants.stores.map((key) => key.slice(key.indexOf('/') + 1)),
  ];
  let requests = $state.raw<AccessRequest[]>();
  const ticked = new SvelteSet<AccessRequest>();

  void workspace.attempt('read what the tool asks for', async () => {
    const completed = await withWorkspaceStores(
      { tool: shown, toolId: saved.id },
      workspace.data.declarations,
    );
    requests = requestsOf(completed.ok ? completed.value : shown, {
      variables,
      storeNames,
      grantedHosts: saved.grants.hosts,
      metadataKeys: metadata.ok ? Object.keys(metadata.value) : [],
    });
    for (const request of requests) if (mayUse(saved, request.kind, request.key)) ticked.add(request);
  });

  function approve(): void {
    void workspace.attempt('save the approval', () => saved.approve(shown, grantsFor([...ticked])));
    workspace.dialog = undefined;
  }
</script>

<Dialog title="What may {shown.name} see?" width="30rem">
  <p class="hint">
    It came from outside, so read its code before you tick a secret. If other outside code replaces it, these
    ticks are cleared.
  </p>
  <div>
    {#each requests ?? [] as request (request)}
      <label class="tick">
        <input
          type="checkbox"
          bind:checked={
            () => ticked.has(request), (isOn) => (isOn ? ticked.add(request) : ticked.delete(request))
          }
        />
        {request.label}
      </label>
    {/each}
  </div>
  {#snippet actions()}<button class="button primary" disabled={!requests} onclick={approve}>
      Save approval
    </button>{/snippet}
</Dialog>
