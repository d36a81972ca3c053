import { callAsModel } from '../call/batch.ts';
import type { Engines } from '../call/engines.ts';
import { freshRandomness, withEffects, type Effects, type Environment } from '../call/environment.ts';
import { secretsOf } from '../call/variables.ts';
import { changedKeys, withKeysFrom } from '../schema/json.ts';
import { usesState } from '../tool/state-use.ts';
import type { Run, Tool } from '../tool/types.ts';
import type { MakeCall } from './turn.ts';

/** Makes the calls of one conversation with `tools`. Each sees the memory and the context that earlier ones left. */
export function conversationCaller(engines: Engines, tools: Tool[], start: Environment): MakeCall {
  // One tool's secret may reach another's result through memory.
  const otherSecrets = tools.flatMap((tool) => secretsOf(tool, start));
  let environment = start;
  let count = 0;
  let lastWithState: Promise<unknown> = Promise.resolve();

  return ({ tool, argumentsText }, signal) => {
    const { isFixed, seed } = start.random;
    const random = isFixed ? { isFixed, seed: seed + count++ } : freshRandomness();

    function run(): Promise<Run> {
      const before = environment.context;
      function onEffects({ context: after, writes }: Effects): void {
        const context = withKeysFrom(environment.context, after, changedKeys(before, after));
        environment = withEffects(environment, { context, writes });
      }
      return callAsModel(
        engines,
        tool,
        argumentsText,
        { ...environment, random },
        { signal, otherSecrets, onEffects },
      );
    }

    if (!usesState(tool)) return run();
    const queued = lastWithState.then(run);
    lastWithState = queued;
    return queued;
  };
}
