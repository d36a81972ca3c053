import { readFramework, type SourceFormat } from '../code/read.ts';
import standIns from '../code/stand-ins/adapters.js?raw';
import type { Format } from '../types.ts';

const FORMAT: SourceFormat = {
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
};

export const mastra: Format = { readSource: (file, services) => readFramework(file, FORMAT, services) };
