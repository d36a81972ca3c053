// The memory stores that a tool uses, and their scopes.
import { failure, type Result } from '../schema/types.ts';
import { codeOf } from './files.ts';
import { usesMemory } from './state-use.ts';
import type { Store, StoreScope, Tool } from './types.ts';

const NAMED_STORE =
  /\b(?:get|set|delete)_content\(\s*(?:memory_store_name\s*=\s*)?(["'`])([^"'`\n]{1,200})\1\s*[,)]/g;
const ANY_STORE = /\b(?:get|set|delete)_content\(/g;
const SESSION_META = 'sessionMeta';

export function scopeOf({ stores }: Pick<Tool, 'stores'>, name: string): StoreScope {
  return stores?.find((store) => store.name === name)?.scope ?? 'session';
}

/** The stores that the code's calls of `memory` name outright. */
export function storesNamed(tool: Tool): string[] {
  return Array.from(codeOf(tool).matchAll(NAMED_STORE), ([, , name = '']) => name);
}

export function mayUseUndeclaredStores(tool: Tool): boolean {
  if (!usesMemory(tool)) return false;
  return (
    computesNames(tool) || storesNamed(tool).some((name) => name !== SESSION_META && !declares(tool, name))
  );
}

/**
 * The tool, declaring also each store that it uses without a declaration and that `others` declare. It would
 * otherwise read and write a session store of that name, which the others never see.
 */
export function withSharedStores(tool: Tool, others: Pick<Tool, 'name' | 'stores'>[]): Result<Tool, string> {
  if (!mayUseUndeclaredStores(tool)) return { ok: true, value: tool };
  const [named, isComputed] = [storesNamed(tool), computesNames(tool)];
  const shared = new Map<string, { store: Store; by: string }>();
  for (const other of others) {
    for (const { name, scope = 'session' } of other.stores ?? []) {
      if (declares(tool, name) || !(isComputed || named.includes(name))) continue;
      const first = shared.get(name);
      if (!first) shared.set(name, { store: { name, scope }, by: other.name });
      else if (first.store.scope !== scope) {
        const error = `The store ${name} has the scope ${first.store.scope ?? ''} in ${first.by} and ${scope} in ${other.name}. Declare which one ${tool.name} uses.`;
        return failure(error);
      }
    }
  }
  const stores = [...(tool.stores ?? []), ...Array.from(shared.values(), ({ store }) => store)];
  return { ok: true, value: shared.size === 0 ? tool : { ...tool, stores } };
}

function declares({ stores = [] }: Tool, name: string): boolean {
  return stores.some((store) => store.name === name);
}

/** Some call takes its store's name from a variable. */
function computesNames(tool: Tool): boolean {
  const calls = codeOf(tool).match(ANY_STORE)?.length ?? 0;
  return calls > storesNamed(tool).filter((name) => !name.includes('${')).length;
}
