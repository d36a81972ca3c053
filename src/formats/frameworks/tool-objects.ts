import { frameworkFormat } from '../code/read.ts';

/** Any other code that defines tools with `createTool({...})` or `tool({...})`, as Kikoyu's does. */
export const toolObjects = frameworkFormat({
  javascript: {
    label: 'Kikoyu',
    sign: /\b(createTool|tool)\s*[(<]|\bexecute\b/,
    modules: /^@kikoyu\//,
    makers: ['createTool', 'tool'],
    replacement: { module: '@kikoyu/core', exports: ['createTool', 'z'] },
  },
});
