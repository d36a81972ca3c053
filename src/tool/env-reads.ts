// The variables that code reads, going by its words.

const ENV = String.raw`(?:\bprocess\.env|\benviron|\bgetenv|(?<![\w.$])env)`;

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

export function variablesRead(source: string): string[] {
  return [...new Set(namesReadFrom(ENV, source))];
}

/** Those for which the code has no fallback of its own, such as `?? "eu"` or `.get("REGION", "eu")`. */
export function variablesNeeded(source: string): string[] {
  const withFallback = new RegExp(
    String.raw`${ENV}(?:\??\.\w+|(?:\[|\.get\(|\()\s*["']\w+["']\s*[\])])\s*(?:\?\?|\|\||or\b)|(?:\.get|\bgetenv)\(\s*["']\w+["']\s*,`,
    'g',
  );
  return variablesRead(source.replace(withFallback, ' '));
}
