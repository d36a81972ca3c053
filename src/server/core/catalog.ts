import { readJson } from '../../formats/data/json.ts';
import { refusal } from '../../formats/reading/refusals.ts';
import { whyNotServed } from '../../formats/servers/served.ts';
import { toolwright } from '../../formats/toolwright.ts';
import type { ReadResult, ReadServices } from '../../formats/types.ts';
import type { Tool } from '../../tool/types.ts';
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
  let text: string;
  try {
    text = host.readFile(path) ?? '';
  } catch (error) {
    return refusal((error as Error).message);
  }
  const parsed = readJson({ name: path, text });
  if (!parsed?.ok) return refusal(parsed?.error ?? 'It is not JSON.');
  // This format asks for no service.
  const read = await toolwright.read?.(parsed.value, {} as ReadServices);
  if (!read) return refusal('It is not a tool file: it has no "formatVersion".');
  return { ...read, problems: [...read.problems, ...parsed.value.problems] };
}
