import type { Usage } from '../../agent/step.ts';
import { countOf } from '../../app/notices.svelte.ts';

/** Empty if the provider gave no counts. */
export function formatUsage({ inputTokens, outputTokens }: Usage): string {
  if (inputTokens + outputTokens === 0) return '';
  return `${countOf(inputTokens, 'token')} in, ${outputTokens.toLocaleString('en-US')} out`;
}
