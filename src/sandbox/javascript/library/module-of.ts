import type { LibraryName } from '../libraries.ts';
import { MODULES } from '../library-names.ts';
import { load } from './core.ts';

/** The module that tools get by this name. The build turns a library's imports of Node's modules into calls of this. */
export function moduleOf(name: string): unknown {
  const [library] = Object.entries(MODULES).find(([, names]) => names.split(' ').includes(name)) ?? [];
  if (!library) throw new Error(`No library provides the module "${name}".`);
  return Reflect.get(load(library as LibraryName).modules as object, name);
}
