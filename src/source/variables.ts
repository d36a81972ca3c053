import type { CodeLanguage } from '../tool/types.ts';

const PROVIDED = ['context', 'env', 'memory', 'console', 'print', 'sys'];

const JAVASCRIPT_KEYWORDS =
  `await break case catch class const continue debugger default delete do else enum export extends
  false finally for function if import in instanceof new null return super switch this throw true try typeof var void
  while with`.split(/\s+/);

const PYTHON_KEYWORDS =
  `False None True and as assert async await break class continue def del elif else except finally
  for from global if import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/);

/** It is an identifier, and no keyword. */
export function isFreeName(name: string, language: CodeLanguage): boolean {
  return language === 'python'
    ? /^[\p{ID_Start}_]\p{ID_Continue}*$/u.test(name) && !PYTHON_KEYWORDS.includes(name)
    : /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(name) && !JAVASCRIPT_KEYWORDS.includes(name);
}

/** The variables through which code reads its inputs (`name` and `$name`), each with its input. */
export function inputVariables(inputNames: string[], language: CodeLanguage): Map<string, string> {
  // In Python too, a dollar sign may stand before a name.
  const isVariable = (name: string): boolean =>
    !PROVIDED.includes(name) && isFreeName(name.replace(/^\$(?=[\p{ID_Start}_])/u, '_'), language);

  // Bare names come last, so that an input really named `$a` wins over the `$a` of `a`.
  const prefixed = inputNames.map((name) => [`$${name}`, name] as const);
  const bare = inputNames.map((name) => [name, name] as const);
  return new Map([...prefixed, ...bare].filter(([variable]) => isVariable(variable)));
}
