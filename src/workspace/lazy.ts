// What the first paint does not need.
export const loadCalls = (): Promise<typeof import('./calls.ts')> => import('./calls.ts');
export const loadFormats = (): Promise<typeof import('../formats/files.ts')> => import('../formats/files.ts');
export const loadExamples = (): Promise<typeof import('../tool/examples/examples.ts')> =>
  import('../tool/examples/examples.ts');
