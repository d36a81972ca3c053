<script lang="ts">
  import { untrack } from 'svelte';
  import { checkRoom, setContent } from '../../app/files/edit-file.ts';
  import { problemWithPath, renameFile } from '../../app/files/rename-file.ts';
  import { listOf } from '../../app/notices.svelte.ts';
  import { fileHref } from '../../app/router.svelte.ts';
  import { typeAhead } from '../../app/type-ahead.ts';
  import { getApp } from '../../ui/common/context.ts';
  import NameDialog from '../../ui/common/NameDialog.svelte';

  interface Props {
    /** The file or folder to rename. Absent for a new file. */
    from?: string;
    /** What the field starts with. */
    start: string;
    onclose: () => void;
  }

  const { from, start, onclose }: Props = $props();
  const { workspace } = getApp();
  const { files, workbench, notices, queue } = workspace;
  const renamed = untrack(() => from);
  const pathOf = (typed: string): string => typed.trim().replace(/^\.\//, '').normalize();

  async function submit(typed: string): Promise<void> {
    const path = pathOf(typed);
    if (path === renamed) return;
    if (renamed === undefined) {
      checkRoom(workspace, new Map([[path, 0]]));
      void setContent(workspace, path, '');
      typeAhead();
      return workbench.openFile(path, 1);
    }
    const { rewritten, broken } = await renameFile(workspace, renamed, path);
    await queue.idle();
    workbench.go(fileHref(path), { replace: true });
    if (rewritten.length > 0) notices.tell(`Updated the paths in ${listOf(rewritten)}.`);
    if (broken.length > 0)
      notices.warn(`The old path could not be updated in ${listOf(broken)}. Change it in the code.`);
  }
</script>

<NameDialog
  title={renamed === undefined ? 'New file' : `Rename ${renamed}`}
  label="Path"
  {start}
  placeholder="lib/api.ts"
  hint={renamed === undefined
    ? 'A slash makes a folder. A module ends in .ts, .js or .py, and any other file is data.'
    : 'Imports and paths in your tools and files are updated.'}
  verb={renamed === undefined ? 'Create' : 'Rename'}
  isCode
  problemWith={(typed) => problemWithPath(files.view, pathOf(typed), renamed)}
  onsubmit={submit}
  {onclose}
/>
