import type { CodeLanguage, Language } from './types.ts';

export const CODE_LANGUAGES: CodeLanguage[] = ['javascript', 'typescript', 'python'];

const NAMES = {
  javascript: { full: 'JavaScript', short: 'JS' },
  typescript: { full: 'TypeScript', short: 'TS' },
  python: { full: 'Python', short: 'PY' },
  instruction: { full: 'AI tool', short: 'AI' },
  none: { full: 'No code', short: '–' },
};

export function languageName(language: Language | undefined): { full: string; short: string } {
  return NAMES[language ?? 'none'];
}
