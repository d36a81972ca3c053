<script lang="ts">
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import type { Component, ComponentProps } from 'svelte';
  import type { MadeRun } from '../../features/tests/proposal.ts';
  import type SaveTestDialog from '../../features/tests/SaveTestDialog.svelte';
  import { getApp } from './context.ts';

  type DialogProps = ComponentProps<typeof SaveTestDialog>;

  /** One of the two: a run that is at hand, or the trace of one. */
  const { made, traceId = 0 }: { made?: MadeRun; traceId?: number } = $props();
  const { workspace } = getApp();
  let shown = $state.raw<{ Dialog: Component<DialogProps>; props: DialogProps }>();

  async function open(): Promise<void> {
    const [{ default: Dialog }, { madeRunOf }] = await Promise.all([
      import('../../features/tests/SaveTestDialog.svelte'),
      import('../../features/tests/proposal.ts'),
    ]);
    const run = made ?? (await madeRunOf(workspace, traceId));
    const tool = await workspace.workbench.load(run.toolId);
    if (!tool) throw new Error('The tool has been deleted.');
    if (tool.saved.status === 'archived') throw new Error('The tool is archived.');
    shown = { Dialog, props: { made: run, saved: tool.saved, onclose: () => (shown = undefined) } };
  }
</script>

<button class="button small" onclick={() => workspace.attempt('make a test', open)}>
  <FlaskConical size={13} />Save as test
</button>
{#if shown}<shown.Dialog {...shown.props} />{/if}
