import { change } from '../../source/adapt/notes.ts';
import { frameworkFormat } from '../code/read.ts';
import adapters from '../code/stand-ins/adapters.js?raw';
import standIns from '../code/stand-ins/openai_agents.py?raw';

const label = 'the Agents SDK';
const NOT_ASKED = 'the tool does not ask before it runs.';
const ALWAYS_ON = 'the tool is always offered.';
const NOT_CHECKED = 'those checks do not run.';
const OWN_MESSAGE = 'a model is sent the error’s own message.';

export const openAiAgents = frameworkFormat({
  timeoutMs: Infinity,
  python: {
    label,
    sign: /^[ \t]*((from|import) agents\b|@function_tool\b)/m,
    modules: /^agents\b/,
    marks: ['decorator', 'call'],
    checksByAnnotations: true,
    standIns,
    injections: [
      {
        parameter: /\b(RunContextWrapper|ToolContext)\b/,
        value: 'run_context()',
        note: change('is not an input. Its .context is context.'),
        attributes: ['context', 'tool_call_id'],
      },
    ],
    ignoredOptions: {
      needs_approval: NOT_ASKED,
      is_enabled: ALWAYS_ON,
      tool_input_guardrails: NOT_CHECKED,
      tool_output_guardrails: NOT_CHECKED,
      failure_error_function: OWN_MESSAGE,
    },
  },
  javascript: {
    label,
    sign: /["']@openai\/agents/,
    modules: /^@openai\/agents/,
    makers: ['tool'],
    replacement: { module: '@openai/agents', exports: ['tool'] },
    standIns: adapters,
    adapters: [
      {
        name: 'withRunContext',
        when: 'second-parameter',
        note: 'withRunContext passes context as the run’s .context.',
      },
    ],
    ignoredOptions: {
      needsApproval: NOT_ASKED,
      isEnabled: ALWAYS_ON,
      inputGuardrails: NOT_CHECKED,
      outputGuardrails: NOT_CHECKED,
      errorFunction: OWN_MESSAGE,
    },
  },
});
