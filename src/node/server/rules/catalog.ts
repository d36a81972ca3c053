import { whyNotServed } from '../../../formats/servers/served.ts';
import { toolwright } from '../../../formats/toolwright.ts';
import type { ReadResult, ReadServices } from '../../../formats/types.ts';
import { describeProblem, lineFinder, parseJsonText } from '../../../tool/json-text.ts';
import { MAX_FILE_DEPTH } from '../../../tool/limits.ts';
import type { Tool } from '../../../tool/types.ts';
import { host } from './host.ts';

export interface Catalog {
  tools: Map<string, Tool>;
  /** What is in tools/ and is not served, and why. */
  problems: string[];
}

/** One bad file does not stop the others. */
export async function readCatalog(): Promise<Catalog> {
  const catalog: Catalog = { tools: new Map(), problems: [] };
  for (const path of host.toolFiles().sort()) {
    const { tools, problems } = await readToolFile(path);
    for (const tool of tools) {
      const reason = whyNotServed(tool, host.runs, catalog.tools);
      if (reason) problems.push(`${tool.name} is not served. ${reason}`);
      else catalog.tools.set(tool.name, tool);
    }
    catalog.problems.push(...problems.map((problem) => `${path}: ${problem}`));
  }
  return catalog;
}

async function readToolFile(path: string): Promise<ReadResult> {
  const refuse = (problem: string): ReadResult => ({ tools: [], problems: [problem] });
  let text: string;
  try {
    text = host.readFile(path) ?? '';
  } catch (error) {
    return refuse((error as Error).message);
  }
  const parsed = parseJsonText(text, { maxDepth: MAX_FILE_DEPTH, lenient: true });
  if (!parsed.ok) return refuse(describeProblem(parsed.error));
  const file = { value: parsed.value.value, lineOf: (at: (string | number)[]) => lineFinder(text)(at) };
  // This format asks for no service.
  return (
    (await toolwright.read?.(file, {} as ReadServices)) ??
    refuse('It is not a tool file: it has no "formatVersion".')
  );
}
