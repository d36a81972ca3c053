// The editor's marks for a whole tool, for whoever has no editor: Publish, drafting and scripts.
import { compileTool } from '../call/compiler.ts';
import { hasCode } from '../call/engines.ts';
import { fileEntryOf } from '../tool/entry.ts';
import type { Tool } from '../tool/types.ts';
import { ask } from './client.ts';
import { lineAt } from './document.ts';
import { sourcesOf } from './sources.ts';
import { OWN_SOURCE, type Mark } from './types.ts';

export interface Problem extends Pick<Mark, 'severity' | 'message'> {
  line: number;
  /** Absent for the tool's own source. */
  file?: string;
}

/** So that no question about a large project outlasts its time limit, or keeps the editor's waiting. */
const FILES_PER_QUESTION = 20;

/** Those of the code that the editor shows come first. Rejects if the language service cannot answer. */
export async function findProblems(tool: Tool, signal?: AbortSignal): Promise<Problem[]> {
  if (!hasCode(tool)) return [];
  const code = { tool, path: fileEntryOf(tool)?.path ?? OWN_SOURCE };
  const sources = sourcesOf(code);
  const waiting = [...new Set([code.path, ...sources.keys()])];
  const problems: Problem[] = [];
  while (waiting.length > 0) {
    const paths = waiting.splice(0, FILES_PER_QUESTION);
    const findings = await ask(code, 'marks', [paths], signal);
    for (const [index, path] of paths.entries()) {
      for (const { severity, message, from } of findings[index]?.marks ?? []) {
        const line = lineAt(sources.get(path) ?? '', from);
        problems.push({ severity, message, line, ...(path !== OWN_SOURCE && { file: path }) });
      }
    }
  }
  return [...(await refusalsBeside(problems, tool)), ...problems];
}

/** The compiler refuses a little more than TypeScript does, such as a namespace that holds values. */
async function refusalsBeside(problems: Problem[], tool: Tool): Promise<Problem[]> {
  const compiled = tool.language === 'python' ? undefined : await compileTool(tool);
  if (!compiled || compiled.ok || compiled.error.kind !== 'syntax') return [];
  const { message, file, line = 1 } = compiled.error;
  const isMarked = problems.some(
    (each) => each.severity === 'error' && each.file === file && each.line === line,
  );
  return isMarked ? [] : [{ severity: 'error', message, line, ...(file !== undefined && { file }) }];
}

export function describeProblem({ file, line, message }: Problem): string {
  return `${file === undefined ? 'Line' : `${file}, line`} ${line}: ${message.replace(/\s*\n\s*/g, ' ')}`;
}
