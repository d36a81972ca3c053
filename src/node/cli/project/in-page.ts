// These functions are sent to the page as text, so they can use nothing of this module but its types.
import type { ScriptingApi } from '../../../app/scripting.ts';
import type { Findings } from '../../../runtime/testing/causes.ts';
import type { Result } from '../../../schema/types.ts';
import type { Tool } from '../../../tool/types.ts';
import type { Registries } from './options.ts';

declare const toolwright: ScriptingApi;

/** It stays in the page, since each tool carries the files that it uses. */
export interface Held {
  zipParts: Uint8Array<ArrayBuffer>[];
  tools: Tool[];
}

export interface ListedTool extends Pick<Tool, 'name' | 'language' | 'source' | 'server'> {
  testNames: string[];
}

export interface Listing {
  projectName?: string;
  tools: ListedTool[];
  problems: string[];
  warnings: string[];
}

export interface Exported {
  isZip: boolean;
  base64: string;
  notes: string[];
}

export function setRegistries(registries: Registries): Promise<void> {
  return toolwright.setRegistries(registries);
}

/** Playwright's own way of sending bytes is several times slower. */
export function addZipPart(held: Held, base64: string): void {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  held.zipParts.push(bytes);
}

export async function readProject(held: Held): Promise<Listing> {
  const {
    tools,
    project,
    problems,
    notes = [],
  } = await toolwright.read(new File(held.zipParts.splice(0), 'project.zip'));
  held.tools = tools;
  return {
    projectName: project?.name,
    tools: tools.map((tool) => ({
      name: tool.name,
      language: tool.language,
      source: tool.source,
      server: tool.server,
      testNames: (tool.tests ?? []).map(({ name }, index) => name || `Test ${index + 1}`),
    })),
    problems,
    warnings: notes.map(({ tool, text }) => `${tool}: ${text}`),
  };
}

/** Gives nothing if it passes, and else its `Findings` as JSON text, which crosses much faster than a large object. */
export async function runTest(held: Held, at: { tool: number; test: number }): Promise<string | undefined> {
  const tool = held.tools[at.tool];
  const [result] = tool
    ? await toolwright.test({ ...tool, tests: tool.tests?.slice(at.test, at.test + 1) })
    : [];
  if (!result) throw new Error('The page does not have this test.');
  if (result.passed) return undefined;
  const { error, warnings, logs } = result.run;
  const { problem, differences } = result;
  return JSON.stringify({ problem, differences, run: { error, warnings, logs } } satisfies Findings);
}

export async function exportTools(
  held: Held,
  { format, name }: { format: string; name?: string },
): Promise<Result<Exported, string>> {
  const notes: string[] = [];
  try {
    const file = await toolwright.write(held.tools, format, {
      name,
      strict: true,
      onNote: ({ tool, text }) => notes.push(tool ? `${tool}: ${text}` : text),
    });
    const reader = new FileReader();
    reader.readAsDataURL(file);
    await new Promise((resolve) => reader.addEventListener('loadend', resolve));
    if (typeof reader.result !== 'string')
      return { ok: false, error: 'The browser could not read the export.' };
    const base64 = reader.result.slice(reader.result.indexOf(',') + 1);
    return { ok: true, value: { isZip: file.type === 'application/zip', base64, notes } };
  } catch (error) {
    // A rejection would pass for a lost page.
    return { ok: false, error: (error as Error).message };
  }
}
