import { caseOf } from '../../src/agent/evaluation/suite.ts';
import { prepareArguments } from '../../src/runtime/arguments.ts';
import { CompiledSchema } from '../../src/runtime/schema/compiled-schema.ts';
import { parseArguments } from '../../src/schema/arguments-text.ts';
import { objectOf } from './tools.ts';

const define = (name, inputs) => ({ formatVersion: 1, name, inputSchema: objectOf(inputs) });

export const weather = define('get_weather', {
  city: 'string',
  'unit?': { enum: ['C', 'F'], default: 'C' },
  'days?': 'integer',
});
export const route = define('plan_route', { stops: { type: 'array' }, 'budget?': 'number' });

/** What the validator's worker does, without the worker. */
export async function validate(tool, text) {
  const sent = parseArguments(text);
  if (!sent.ok) return { ok: false, error: { kind: 'arguments', message: sent.error } };
  const prepared = prepareArguments(new CompiledSchema(tool.inputSchema), sent.value);
  return prepared.ok ? { ok: true, value: [prepared.value.value] } : prepared;
}

export function evaluationOf(more = {}) {
  const lineup = [weather, route].map((tool) => [tool.name, tool]);
  return {
    ...{ id: 'e', suiteId: 's', startedAt: 0, system: '', repeats: 1, trials: [] },
    cases: [caseOf('Weather in Oslo?', 'get_weather', { city: 'Oslo' })],
    lineups: { draft: lineup, published: lineup },
    arms: [{ modelId: 'm', modelLabel: 'M', version: 'draft' }],
    ...more,
  };
}
