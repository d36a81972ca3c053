import { readFramework, type SourceFormat } from '../code/read.ts';
import type { Format } from '../types.ts';

const FORMAT: SourceFormat = {
  javascript: {
    label: 'Kikoyu',
    sign: /\b(createTool|tool)\s*[(<]|\bexecute\b/,
    modules: /^@kikoyu\//,
    makers: ['createTool', 'tool'],
    replacement: { module: '@kikoyu/core', exports: ['createTool', 'z'] },
  },
};

/** Any other code that defines tools with `createTool({...})` or `tool({...})`, as Kikoyu's does. */
export const toolObjects: Format = { readSource: (file, services) => readFramework(file, FORMAT, services) };
