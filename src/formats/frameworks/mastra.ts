import { frameworkFormat } from '../code/read.ts';
import standIns from '../code/stand-ins/adapters.js?raw';

export const mastra = frameworkFormat({
  timeoutMs: Infinity,
  javascript: {
    label: 'Mastra',
    sign: /["']@mastra\//,
    modules: /^@mastra\//,
    makers: ['createTool'],
    replacement: { module: '@mastra/core/tools', exports: ['createTool'] },
    standIns,
    adapters: [
      {
        name: 'withInputAsContext',
        when: 'wrapped-input',
        note: 'withInputAsContext calls it as Mastra did before version 1, with context as runtimeContext.',
      },
      {
        name: 'withRequestContext',
        when: 'second-parameter',
        note: 'withRequestContext passes context as requestContext.',
      },
    ],
    unsupplied: ['mastra', 'writer', 'suspend', 'tracingContext'],
    ignoredOptions: {
      requireApproval: 'the tool does not ask before it runs.',
      suspendSchema: 'a run cannot be suspended.',
    },
  },
});
