// What the first paint does not need.
import type { ReadResult } from '../formats/types.ts';

export const loadCalls = (): Promise<typeof import('./calls.ts')> => import('./calls.ts');
export const loadFormats = (): Promise<typeof import('../formats/files.ts')> => import('../formats/files.ts');
export const loadExamples = (): Promise<typeof import('../tool/examples/examples.ts')> =>
  import('../tool/examples/examples.ts');

/** Reads a file of any format. The sandbox is loaded only for one that is source code. */
export async function readToolFile(file: Blob): Promise<ReadResult> {
  return (await loadFormats()).readTools(file, {
    readDefinitions: async (tool) => (await loadCalls()).readDefinitions(tool),
    adaptSource: async (job) => (await loadCalls()).adaptSource(job),
  });
}
