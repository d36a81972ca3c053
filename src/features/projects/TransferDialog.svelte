<script lang="ts">
  import { untrack } from 'svelte';
  import { tellOfFiles } from '../../app/files/add-tools.ts';
  import { countOf, listOf } from '../../app/notices.svelte.ts';
  import { copyTools } from '../../app/projects/transfer.ts';
  import { Task } from '../../app/task.svelte.ts';
  import { breakageOf } from '../../app/tool-actions.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import CommandButton from '../../ui/common/CommandButton.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import Dialog from '../../ui/common/Dialog.svelte';

  const { ids }: { ids: string[] } = $props();
  const app = getApp();
  const { workspace } = app;
  const { projects, library, store, workbench, notices } = workspace;
  const id = $props.id();
  const others = $derived(projects.all.filter((project) => project.id !== projects.id));
  let target = $derived(others[0]);
  const names = untrack(() => ids.flatMap((each) => library.find(each)?.name ?? []));
  const what = names.length === 1 ? names.join() : countOf(names.length, 'tool');
  const task = new Task();

  function transfer(isMove: boolean): Promise<void> {
    const [project, chosen] = [target, ids];
    return task.restart(async () => {
      if (!project) return;
      const added = await copyTools(workspace, chosen, project.id);
      if (isMove) {
        await store.delete(chosen);
        workbench.close(chosen);
      }
      workspace.dialog = undefined;
      const renamed = added.written
        .map(({ draft }) => draft.tool.name)
        .filter((name) => !names.includes(name));
      const as = renamed.length > 0 ? ` Where a name was taken, it is now ${listOf(renamed)}.` : '';
      notices.tell(`${isMove ? 'Moved' : 'Copied'} ${what} to ${project.name}.${as}`);
      tellOfFiles(notices, added);
    });
  }
</script>

<Dialog title="Copy or move {what}" width="30rem">
  {#if others.length === 0}
    <p>There is no other project yet.</p>
    <div><CommandButton command={app.commands.newProject} /></div>
  {:else}
    <div>
      <label class="label" for={id}>To the project</label>
      <select {id} class="input" bind:value={target}>
        {#each others as project (project.id)}<option value={project}>{project.name}</option>{/each}
      </select>
    </div>
    <p class="hint">
      A tool takes along its versions, its allowed hosts and copies of its files. The values of variables and
      memory stay here.
    </p>
    {#await breakageOf(workspace, ids) then breakage}
      {#if breakage}<Banner tone="warning" text={breakage.replaceAll('This breaks', 'Moving breaks')} />{/if}
    {/await}
  {/if}
  {#if task.error}<Banner tone="danger" text={task.error} />{/if}
  {#snippet actions()}
    <button class="button" disabled={!target || task.isRunning} onclick={() => transfer(true)}>Move</button>
    <button class="button primary" disabled={!target || task.isRunning} onclick={() => transfer(false)}>
      Copy
    </button>
  {/snippet}
</Dialog>
