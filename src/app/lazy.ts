// What the first paint does not need.
import type { ReadResult, ReadServices } from '../formats/types.ts';
import { loadOnce } from '../sandbox/workers/load-once.ts';

/** Kept, because each call needs it and a repeated `import()` looks for all its files in the page again. */
export const loadCalls = loadOnce(() => import('./run/calls.ts'));
export const loadFormats = (): Promise<typeof import('../formats/reading/files.ts')> =>
  import('../formats/reading/files.ts');
export const loadExamples = (): Promise<typeof import('../tool/examples/examples.ts')> =>
  import('../tool/examples/examples.ts');

/** The sandbox is loaded only for a file that holds source code. */
export const READ_SERVICES: ReadServices = {
  previewDefinitions: async (tool) => (await loadCalls()).previewDefinitions(tool),
  surveyCode: async (job) => (await loadCalls()).surveyCode(job),
  analyzeTool: async (tool) => (await loadCalls()).analyzeTool(tool),
};

export async function readToolFile(file: Blob): Promise<ReadResult> {
  return (await loadFormats()).readTools(file, READ_SERVICES);
}
