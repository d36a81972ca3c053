import { frameworkFormat } from '../code/read.ts';
import standIns from '../code/stand-ins/adapters.js?raw';

export const vercelAi = frameworkFormat({
  timeoutMs: Infinity,
  javascript: {
    label: 'the AI SDK',
    sign: /(from\s*|require\()["'](ai|@ai-sdk\/provider-utils)["']/,
    modules: /^(ai$|ai\/|@ai-sdk\/)/,
    makers: ['tool', 'dynamicTool'],
    replacement: { module: 'ai', exports: ['tool'] },
    standIns,
    adapters: [
      {
        name: 'withCallOptions',
        when: 'second-parameter',
        note: 'withCallOptions passes context, a fixed call id and no messages.',
      },
    ],
    ignoredOptions: {
      needsApproval: 'the tool does not ask before it runs.',
      toModelOutput: 'the model gets all that the code returns. Route its parts on the Output tab.',
    },
  },
});
