import type { Usage } from '../../agent/step.ts';

/** Empty if the provider gave no counts. */
export function formatUsage({ inputTokens, outputTokens }: Usage): string {
  if (inputTokens + outputTokens === 0) return '';
  return `${inputTokens.toLocaleString('en-US')} tokens in, ${outputTokens.toLocaleString('en-US')} out`;
}
