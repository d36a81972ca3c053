/** Zod's findings about one part of a saved test, as sentences like "fixtures.http[0].url must be an address." */
export function describeIssues(part: string, issues: { path: PropertyKey[]; message: string }[]): string {
  const step = (key: PropertyKey): string => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`);
  return issues.map(({ path, message }) => `${part}${path.map(step).join('')} ${message}.`).join(' ');
}
