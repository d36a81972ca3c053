import { readFramework, type SourceFormat } from './code/read.ts';
import standIns from './code/stand-ins/adapters.js?raw';
import type { Format } from './types.ts';

const ALONE = 'There is no Mastra instance, agent or workflow.';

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
        note: `withInputAsContext calls it as Mastra did before version 1, with context as runtimeContext. ${ALONE}`,
      },
      {
        name: 'withRequestContext',
        when: 'second-parameter',
        note: `withRequestContext passes context as requestContext. ${ALONE}`,
      },
    ],
    ignoredOptions: {
      requireApproval: 'the tool does not ask before it runs.',
      suspendSchema: 'a run cannot be suspended.',
    },
  },
};

export const mastra: Format = { readSource: (file, services) => readFramework(file, FORMAT, services) };
