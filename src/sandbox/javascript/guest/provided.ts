import { provideModule } from '../../../runtime/javascript/modules.ts';
import type { LibraryName } from '../libraries.ts';
import { GLOBALS, MODULES } from '../library-names.ts';
import type { Load } from './core.ts';
import { defineLazily } from './define.ts';

function eachName(table: typeof GLOBALS, visit: (name: string, library: LibraryName) => void): void {
  for (const [library, names] of Object.entries(table))
    for (const name of names.split(' ')) visit(name, library as LibraryName);
}

export function provideLibraries(load: Load): void {
  eachName(GLOBALS, (name, library) => defineLazily(globalThis, name, () => load(library)[name]));
  eachName(MODULES, (name, library) =>
    provideModule(name, () => Reflect.get(load(library).modules as object, name) as object),
  );
}
