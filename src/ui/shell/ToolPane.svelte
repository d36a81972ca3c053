<script lang="ts">
  import { onDestroy, tick, type Component } from 'svelte';
  import { listOf } from '../../app/notices.svelte.ts';
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import type { Tab } from '../../app/router.svelte.ts';
  import { isOwn } from '../../app/run/access.ts';
  import CodeTab from '../../features/editor/CodeTab.svelte';
  import ConflictBanner from '../../features/editor/ConflictBanner.svelte';
  import ToolHeader from '../../features/editor/ToolHeader.svelte';
  import { inputNames } from '../../tool/inputs.ts';
  import { serverOf } from '../../tool/server.ts';
  import Banner from '../common/Banner.svelte';
  import CommandButton from '../common/CommandButton.svelte';
  import { getApp } from '../common/context.ts';
  import Lazy from '../common/Lazy.svelte';
  import Tabs from '../common/Tabs.svelte';
  import { whenSettled } from '../common/when-settled.svelte.ts';

  type Panel = { default: Component<{ tool: OpenTool }> };

  const PANELS: Record<Tab, () => Panel | Promise<Panel>> = {
    code: () => ({ default: CodeTab }),
    inputs: () => import('../../features/editor/inputs/InputsTab.svelte'),
    output: () => import('../../features/editor/output/OutputTab.svelte'),
    tests: () => import('../../features/tests/TestsTab.svelte'),
    access: () => import('../../features/access/AccessTab.svelte'),
    settings: () => import('../../features/editor/SettingsTab.svelte'),
    history: () => import('../../features/history/HistoryTab.svelte'),
  };

  const { tool }: { tool: OpenTool } = $props();
  const app = getApp();
  const { workbench, library, files } = app.workspace;
  const edited = $derived(tool.saved.tool);
  const tab = $derived(workbench.tab);
  const language = $derived(edited.language);
  const isArchived = $derived(tool.saved.status === 'archived');

  whenSettled(
    () => language,
    () => tool.prepare(),
  );
  whenSettled(
    () => edited,
    () => tool.settle(),
  );
  // A tool that is left before typing has rested would be offered and exported with its old inputs.
  onDestroy(() => {
    const left = tool;
    // During a teardown Svelte gives the state from before the last edit.
    void tick().then(() => app.workspace.attempt('read the code', () => left.followEdits()));
  });

  const tabs = $derived([
    {
      value: 'code',
      label: serverOf(edited) ? 'Server' : language === 'instruction' ? 'Instruction' : 'Code',
      hasProblem: tool.codeError?.kind === 'syntax',
    },
    {
      value: 'inputs',
      label: 'Inputs',
      count: inputNames(edited).length,
      hasProblem: tool.hasUnfinishedInputs || !!tool.review.findings?.schemaProblem,
    },
    {
      value: 'output',
      label: 'Output',
      count: edited.outputs?.length,
      hasProblem: !!tool.saved.draft.unfinished.outputRows,
    },
    {
      value: 'tests',
      label: 'Tests',
      count: edited.tests?.length,
      hasProblem: !!(
        tool.saved.draft.unfinished.testTexts ?? files.failedTestsOf(library.find(tool.saved.id))
      ),
    },
    {
      value: 'access',
      label: 'Access',
      hasProblem: tool.saved.draft.unfinished.storeSchemas !== undefined,
    },
    { value: 'settings', label: 'Settings', hasProblem: tool.hasUnfinishedLimits },
    { value: 'history', label: 'History', count: tool.saved.latestVersion },
  ] as const);
</script>

<section aria-label="Tool">
  <ToolHeader {tool} />
  <ConflictBanner saved={tool.saved} />
  {#if isArchived}
    <Banner tone="info" text="This tool is archived. You can read and try it, but not edit it.">
      <CommandButton command={app.commands.archive} class="small" />
    </Banner>
  {/if}
  {#if tool.saved.withheldFiles.length > 0}
    {const paths = $derived(tool.saved.withheldFiles)}
    <Banner
      tone="warning"
      text="The code names {listOf(paths)}. {isOwn(tool.saved.provenance)
        ? 'Imported code runs in your own tool'
        : 'An imported tool gets your files'} only if you allow it."
    >
      <button class="button small" onclick={() => tool.saved.allowFiles(paths)}>Allow</button>
    </Banner>
  {/if}
  <Tabs label="Parts of the tool" {tabs} bind:value={workbench.tab}>
    <!-- Code, Inputs, Tests and History lock their own fields, and leave the buttons that only show things. -->
    <fieldset disabled={isArchived && !['code', 'inputs', 'tests', 'history'].includes(workbench.tab)}>
      {#key tab}<Lazy module={PANELS[tab]()} props={{ tool }} what="This tab" />{/key}
    </fieldset>
  </Tabs>
  {#if tool.review.findings}
    <Lazy
      module={import('../../features/editor/AdviceList.svelte')}
      props={{ tool }}
      what="The suggestions"
    />
  {/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    height: 100%;
  }
</style>
