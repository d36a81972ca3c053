import type { Json } from '../../schema/types.ts';
import type { Job } from '../job.ts';
import type { MemoryAnswer, MemoryRequest } from '../memory/session.ts';
import { toJsonText } from './result.ts';

export type AskMemory = (request: MemoryRequest) => MemoryAnswer;

/** The `memory` object of a tool's code. */
export function createMemory(ask: AskMemory, limits: Job['resultLimits'], warnings: string[]): object {
  function request(action: MemoryRequest['action'], store: Json, given?: unknown): Promise<Json> {
    return new Promise((resolve) => {
      const data =
        given === undefined
          ? undefined
          : (JSON.parse(toJsonText(given, 'content', limits, warnings)) as Json);
      const answer = ask({ action, store, data });
      if ('value' in answer) return resolve(answer.value);
      // A call that is not awaited would otherwise fail without a word.
      if (!warnings.includes(answer.error)) warnings.push(answer.error);
      throw new Error(answer.error);
    });
  }
  return {
    get_content: (store: Json, projections?: unknown) => request('get', store, projections),
    set_content: (store: Json, data: unknown) => request('set', store, data),
    delete_content: (store: Json) => request('delete', store),
  };
}
