<script lang="ts">
  import { untrack } from 'svelte';
  import {
    createProject,
    duplicateProject,
    freeProjectName,
    projectNameProblem,
    renameProject,
    switchProject,
  } from '../../app/projects/manage.ts';
  import { getApp } from '../../ui/common/context.ts';
  import NameDialog from '../../ui/common/NameDialog.svelte';

  const { purpose }: { purpose: 'create' | 'rename' | 'duplicate' } = $props();
  const { workspace } = getApp();
  const { projects } = workspace;
  const { name } = projects;

  const PURPOSES = {
    create: {
      title: 'New project',
      start: '',
      hint: 'It has its own tools, files, variables and memory. Models and downloaded packages are shared.',
      verb: 'Create',
      onsubmit: async (typed: string) => switchProject(workspace, await createProject(workspace, typed)),
    },
    rename: {
      title: `Rename ${name}`,
      start: name,
      hint: 'Its URLs stay the same.',
      verb: 'Rename',
      onsubmit: async (typed: string) =>
        projects.current && renameProject(workspace, projects.current, typed),
    },
    duplicate: {
      title: `Duplicate ${name}`,
      start: freeProjectName(workspace, `${name} copy`),
      hint: 'The copy has everything but the traces and conversations.',
      verb: 'Duplicate',
      onsubmit: async (typed: string) =>
        switchProject(workspace, await duplicateProject(workspace, typed), '#/project'),
    },
  };
  const ownId = untrack(() => (purpose === 'rename' ? projects.id : undefined));
</script>

<NameDialog
  {...PURPOSES[purpose]}
  label="Name"
  placeholder="Support desk"
  problemWith={(typed) => projectNameProblem(workspace, typed, ownId)}
  onclose={() => (workspace.dialog = undefined)}
/>
