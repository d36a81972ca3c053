// The calls that are made both on the page and through a server.
import { DEFINITIONS } from '../../src/tool/examples/definitions.ts';
import { CASES } from '../contract/cases.ts';
import { inEachLanguage } from '../contract/expect-case.ts';
import { toolIn } from '../support/tools.ts';
import { NOT_SERVED } from './differences.ts';

export const EXAMPLES = DEFINITIONS.map(({ file, arguments: args }) => {
  const [name, extension] = file.split('.');
  return { name, kind: extension === 'py' ? 'python' : 'node', args };
});

const coercing = (specifier) => ({
  js: `import { z } from '${specifier}';
import { tool } from 'ai';
export default tool({ inputSchema: z.object({ n: z.coerce.number() }), execute: ({ n }) => n + 1 });`,
  inputs: { n: 'number' },
  args: { n: '4' },
});
const WITH_ZOD = {
  'Zod 4 decides what is valid': coercing('zod'),
  'Zod 3 decides what is valid': coercing('zod/v3'),
};

export const CALLS = inEachLanguage({ ...CASES, ...WITH_ZOD })
  .filter(({ title }) => !NOT_SERVED[title])
  .map((spec, index) => {
    // One server has them all, so each needs a name of its own. Some code refers to that name.
    const name = `case_${index}`;
    const secrets = Object.keys(spec.options?.secrets ?? {}).map((key) => ({ name: key, secret: true }));
    const more = { name, ...(secrets.length > 0 && { variables: secrets }), ...spec.tool };
    // Such a case keeps a core busy on each side for as long as it may. One that must first earn a warning needs
    // time for that, on a busy machine too.
    if (spec.fails?.kind === 'timeout') more.limits = { timeoutMs: spec.warns ? 8000 : 1500 };
    return {
      title: spec.title,
      kind: spec.language === 'python' ? 'python' : 'node',
      tool: toolIn(spec.language, spec.source.replaceAll('subject', name), spec.inputs, more),
      args: spec.args,
      options: spec.options,
    };
  });
