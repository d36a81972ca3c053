<script lang="ts">
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import type { MadeRun } from '../../app/run/recording.ts';
  import type { Fixtures, Run } from '../../tool/types.ts';
  import { getApp } from './context.ts';

  /** One of the two: a run that is at hand, or the trace of one. */
  const { made, traceId = 0 }: { made?: MadeRun; traceId?: number } = $props();
  const { workspace } = getApp();
  const { traces } = workspace;

  async function readTrace(): Promise<MadeRun> {
    const [summary, [body]] = await Promise.all([traces.summary(traceId), traces.bodies([traceId])]);
    if (!summary || !body) throw new Error('Its trace is no longer kept.');
    if (body.argumentsText === undefined)
      throw new Error('Its arguments were too large to keep in the trace.');
    return {
      toolId: summary.toolId,
      argumentsText: body.argumentsText,
      run: JSON.parse(body.runText) as Run,
      recording: body.recordingText === undefined ? undefined : (JSON.parse(body.recordingText) as Fixtures),
      isFromModel: summary.isFromModel,
    };
  }

  async function open(): Promise<void> {
    const run = made ?? (await readTrace());
    const tool = await workspace.workbench.load(run.toolId);
    if (!tool) throw new Error('The tool has been deleted.');
    if (tool.saved.status === 'archived') throw new Error('The tool is archived.');
    workspace.dialog = { kind: 'save-test', made: run, tool };
  }
</script>

<button class="button small" onclick={() => workspace.attempt('make a test', open)}>
  <FlaskConical size={13} />Save as test
</button>
