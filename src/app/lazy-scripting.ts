import { loadOnce } from '../sandbox/workers/load-once.ts';
import type { ScriptingApi } from './scripting.ts';
import type { Workspace } from './workspace.svelte.ts';

/** `window.toolwright`, whose code loads with its first call. */
export function lazyScriptingApi(opening: Promise<Workspace>): Record<keyof ScriptingApi, unknown> {
  const load = loadOnce(async () => (await import('./scripting.ts')).scriptingApi(opening));
  const method =
    (name: keyof ScriptingApi) =>
    async (...values: unknown[]): Promise<unknown> =>
      Reflect.apply((await load())[name], undefined, values) as unknown;
  return {
    read: method('read'),
    write: method('write'),
    save: method('save'),
    list: method('list'),
    parse: method('parse'),
    check: method('check'),
    run: method('run'),
    test: method('test'),
    chat: method('chat'),
    connect: method('connect'),
    setRegistries: method('setRegistries'),
  };
}
