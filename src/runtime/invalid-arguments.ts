/** Past this many, more lines only cost the model's attention. */
export const MAX_FAULTS = 200;

export function invalidArguments(faults: string[]): string {
  return ['Invalid arguments:', ...faults.map((fault) => `- ${fault}`)].join('\n');
}
