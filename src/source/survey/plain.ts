// Which functions of a file of no framework are its tools.
import type { Declaration, PlacedTool, Survey } from './types.ts';

const GENERIC_NAMES = ['main', 'execute', 'run', 'handler', 'default'];

/** `defined` are the names of the definitions that the file spells out. `fileName` is for a function with no telling name. */
export function plainTools(
  { path, declarations, isScript }: Survey,
  defined: string[],
  fileName: string,
): PlacedTool[] {
  const functions = declarations.filter((each) => each.function);
  const definedAs = (entry: string): string | undefined =>
    defined.find((name) => spelling(name) === spelling(entry));
  const matched = functions.map(({ name }) => name).filter(definedAs);
  const names = matched.length > 0 || isScript ? matched : offeredNames(declarations);
  return names.map((entryName) => {
    const [holder, own = holder] = entryName.split('.');
    const isGeneric = GENERIC_NAMES.includes(entryName) && names.length === 1;
    const code = declarations.find(({ name }) => name === holder)?.code ?? '';
    return {
      fields: { name: definedAs(entryName) ?? (isGeneric ? fileName : (own ?? '')) },
      path,
      entryName,
      code,
    };
  });
}

/** `get_weather` in a definition is often `getWeather` in the code. */
function spelling(name: string): string {
  return name.replace(/[_-]/g, '').toLowerCase();
}

function offeredNames(declarations: Declaration[]): string[] {
  const functions = declarations.filter((each) => each.function);
  if (functions.some((each) => each.name === 'main' && each.function?.hasParameters)) return ['main'];
  // A `main` without parameters, beside other functions, only shows those off.
  const others = functions.filter(({ name }) => name !== 'main' && !name.startsWith('_'));
  const methods = declarations.flatMap(({ name, methods = [] }) =>
    methods.map((method) => `${name}.${method}`),
  );
  if (others.length === 0 && methods.length > 0) return methods;
  const callers = declarations.filter(
    (each) => each.name !== 'main' && (each.function ?? each.methods?.length),
  );
  const called = new Set(callers.flatMap(({ name, code }) => wordsOf(code).filter((word) => word !== name)));
  const exported = others.filter((each) => each.function?.isExported);
  const outermost = others.filter(({ name }) => !called.has(name));
  return ([exported, outermost, functions].find((list) => list.length > 0) ?? []).map(({ name }) => name);
}

/** The names in code, without those of members and the words of its strings and comments. */
export function wordsOf(code: string): string[] {
  const bare = code.replace(
    /"""[^]*?"""|\/\*[^]*?\*\/|(?<!f)"[^"\n]*"|(?<!f)'[^'\n]*'|(?<=\s)(#|\/\/) .*/g,
    ' ',
  );
  return bare.match(/(?<![\w$]|[^.]\.)[A-Za-z_$][\w$]*/g) ?? [];
}
