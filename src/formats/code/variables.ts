import { looksSecret } from '../../tool/credentials.ts';
import type { Variable } from '../../tool/types.ts';

/** `env.KEY`, `env["KEY"]` and the like, in either language. `owner` is the pattern of what holds the variables. */
export function namesReadFrom(owner: string, source: string): string[] {
  const member = new RegExp(
    `${owner}(?:\\??\\.(?!get\\b)(\\w+)\\b(?!\\()|(?:\\[|\\.get\\(|\\()\\s*["'\`](\\w+)["'\`])`,
    'g',
  );
  const destructured = new RegExp(`\\{([^{}]{1,500})\\} ?= ?${owner}(?![\\w.[])`, 'g');
  return [
    ...Array.from(source.matchAll(member), ([, dotted, quoted]) => dotted ?? quoted ?? ''),
    ...[...source.matchAll(destructured)].flatMap(
      ([, keys = '']) => keys.match(/(?<=(?:^|,)\s{0,40})\w+/g) ?? [],
    ),
  ];
}

/** The variables that an origin declares and those that the code reads. A secret loses its default. */
export function variablesOf(declared: Variable[], source: string): Variable[] {
  const read = namesReadFrom(String.raw`(?:\bprocess\.env|\benviron|\bgetenv|(?<![\w.$])env)`, source);
  const variables = new Map(declared.map((variable) => [variable.name, variable]));
  for (const name of read) if (!variables.has(name)) variables.set(name, { name });

  return [...variables.values()].map(
    ({ name, description, required, default: value, secret = looksSecret(name) }) => ({
      name,
      ...(description && { description }),
      ...(secret && { secret }),
      ...(required && { required }),
      ...(!secret && value !== undefined && value !== null && value !== '' && { default: value }),
    }),
  );
}
