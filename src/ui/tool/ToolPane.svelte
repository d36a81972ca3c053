<script lang="ts">
  import { declaredInputs } from '../../tool/inputs.ts';
  import type { OpenTool } from '../../workspace/open-tool.svelte.ts';
  import Tabs from '../common/Tabs.svelte';
  import { getApp } from '../context.ts';
  import InputsTab from '../inputs/InputsTab.svelte';
  import CodeTab from './CodeTab.svelte';
  import ConflictBanner from './ConflictBanner.svelte';
  import SettingsTab from './SettingsTab.svelte';
  import ToolHeader from './ToolHeader.svelte';

  /** How long typing must rest before it is checked. */
  const CHECK_DELAY_MS = 400;

  const { tool }: { tool: OpenTool } = $props();
  const { workspace } = getApp();
  const { workbench } = workspace;
  const { language, source, inputSchema } = $derived(tool.saved.tool);

  /** Does `work` once the values that it depends on have stopped changing. */
  function whenSettled(dependencies: () => unknown, work: () => Promise<unknown>): void {
    $effect(() => {
      dependencies();
      // A failure to load shows when the person runs the tool.
      const timer = setTimeout(() => void work().catch(() => undefined), CHECK_DELAY_MS);
      return () => clearTimeout(timer);
    });
  }

  whenSettled(
    () => language,
    () => tool.prepare(),
  );
  whenSettled(
    () => [language, source],
    () => tool.checkCode(),
  );
  whenSettled(
    () => inputSchema,
    () => tool.checkSchema(),
  );

  const tabs = $derived([
    { value: 'code', label: 'Code', hasProblem: tool.codeError?.kind === 'syntax' } as const,
    {
      value: 'inputs',
      label: 'Inputs',
      count: declaredInputs(inputSchema).size,
      hasProblem: tool.hasUnfinishedInputs || !!tool.schemaProblem,
    } as const,
    { value: 'settings', label: 'Settings', hasProblem: tool.hasUnfinishedLimits } as const,
  ]);
</script>

<section aria-label="Tool">
  <ToolHeader {tool} />
  <ConflictBanner saved={tool.saved} />
  <Tabs label="Parts of the tool" {tabs} bind:value={workbench.tab}>
    {#if workbench.tab === 'code'}
      <CodeTab {tool} />
    {:else if workbench.tab === 'inputs'}
      <InputsTab {tool} />
    {:else}
      <SettingsTab {tool} />
    {/if}
  </Tabs>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    height: 100%;
  }
</style>
