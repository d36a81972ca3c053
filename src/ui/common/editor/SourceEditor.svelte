<script lang="ts">
  import { untrack } from 'svelte';
  import { renameSymbol } from '../../../app/files/rename-symbol.ts';
  import type { OpenTool } from '../../../app/open-tool/open-tool.svelte.ts';
  import { variablesInReach } from '../../../app/run/access.ts';
  import { OWN_SOURCE, type Code } from '../../../language/types.ts';
  import { languageOfFile } from '../../../tool/files.ts';
  import type { RunError, Tool } from '../../../tool/types.ts';
  import { getApp } from '../context.ts';
  import { Assistant } from './assistant.svelte.ts';
  import Editor from './Editor.svelte';
  import EditorBar from './EditorBar.svelte';
  import type { EditorOptions } from './types.ts';

  /** How long typing must rest before the code is checked. */
  const REST_MS = 300;

  interface Props extends Omit<EditorOptions, 'language' | 'tool' | 'extension'> {
    /** With its files. */
    tool: Tool;
    /** The file that is edited, unless that is the tool's own source. */
    path?: string;
    /** The tool on whose Code tab this is. */
    owner?: OpenTool;
    problem?: RunError;
    isReadOnly?: boolean;
    lineToShow?: number;
  }

  let {
    tool,
    path = OWN_SOURCE,
    owner,
    problem,
    isReadOnly = false,
    lineToShow = $bindable(),
    ...options
  }: Props = $props();
  const { workspace } = getApp();
  const { files, data, notices, workbench } = workspace;
  const language = $derived((path === OWN_SOURCE ? tool.language : languageOfFile(path)) ?? 'text');

  function code(): Code {
    const withheld = owner?.saved.withheldFiles ?? [];
    const project = {
      paths: files.view.records.map((file) => file.path).filter((each) => !withheld.includes(each)),
      variables: [...variablesInReach(tool, data.variables).keys()],
      stores: data.declarations.all.flatMap(({ stores = [] }) => stores),
    };
    return { tool, path, project };
  }

  const assistant = untrack(
    () =>
      new Assistant({
        code,
        notices,
        openFile: (file) => workbench.openFile(file),
        renameSymbol: (rename) => renameSymbol(workspace, owner?.saved.id, rename),
      }),
  );
  const extension = assistant.extension();
  // The service's mark of a syntax error is the more exact one.
  const isMarked = $derived(problem?.kind === 'syntax' && assistant.errorLines.includes(problem.line ?? 0));
  let retries = $state(0);

  $effect(() => {
    // Beside a service's start, a first run would take half as long again on two cores.
    if (!assistant.isActive || (assistant.isLoading && owner?.tryIt.task.isRunning)) return undefined;
    void [tool, options.value, retries];
    const stale = new AbortController();
    const timer = setTimeout(() => void assistant.check(stale.signal), REST_MS);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  });

  async function downloadPackages(of: OpenTool): Promise<void> {
    const problems = await of.lockPackages({ keepsUnused: true });
    retries++;
    if (problems.length > 0) notices.warn(problems.join(' '));
  }
</script>

<Editor
  {...options}
  {language}
  {extension}
  {isReadOnly}
  problem={isMarked ? undefined : problem}
  bind:lineToShow
/>
<EditorBar
  {assistant}
  {isReadOnly}
  onretry={() => retries++}
  ondownload={owner && (() => workspace.attempt('download the packages', () => downloadPackages(owner)))}
/>
