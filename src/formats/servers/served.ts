import type { Tool } from '../../tool/types.ts';

/** A server for `javascript` also runs TypeScript. */
export type ServerLanguage = 'javascript' | 'python';

/** Why a server that already has the tools `taken` cannot run this one too, if it cannot. */
export function whyNotServed(
  { name, language, source }: Tool,
  runs: ServerLanguage,
  taken: ReadonlyMap<string, Tool>,
): string | undefined {
  if (language === 'instruction') return 'It is an AI tool, and a server has no model to run it.';
  if (!language || !source?.trim()) return 'It has no code yet.';
  if (language === 'python' && runs !== 'python') return 'It is in Python, so it needs the Python server.';
  if (language !== 'python' && runs === 'python')
    return `It is in ${language === 'typescript' ? 'TypeScript' : 'JavaScript'}, so it needs the Node server.`;
  return taken.has(name) ? 'Another tool has this name.' : undefined;
}
