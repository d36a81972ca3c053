// The calls that are made both on the page and through a server.
import { DEFINITIONS } from '../../src/tool/examples/definitions.ts';
import { CASES } from '../contract/cases.ts';
import { LANGUAGES } from '../contract/expect-case.ts';
import { toolIn } from '../support/tools.ts';
import { NOT_SERVED } from './differences.ts';

const kindOf = (extension) => (extension === 'py' ? 'python' : 'node');

export const EXAMPLES = DEFINITIONS.map(({ file, arguments: args }) => {
  const [name, extension] = file.split('.');
  return { name, kind: kindOf(extension), args };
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

export const CALLS = Object.entries({ ...CASES, ...WITH_ZOD }).flatMap(([title, spec], index) =>
  Object.entries(LANGUAGES)
    .filter(([extension]) => extension in spec && !NOT_SERVED[`${title} (${extension})`])
    .map(([extension, language]) => {
      // One server has them all, so each needs a name of its own. Some code refers to that name.
      const name = `case_${index}_${extension}`;
      const secrets = Object.keys(spec.options?.secrets ?? {}).map((key) => ({ name: key, secret: true }));
      const more = { name, ...(secrets.length > 0 && { variables: secrets }), ...spec.tool };
      // Such a case keeps a core busy on each side for as long as it may. One that must first earn a warning needs
      // time for that, on a busy machine too.
      if (spec.fails?.kind === 'timeout') more.limits = { timeoutMs: spec.warns ? 8000 : 1500 };
      return {
        title: `${title} (${extension})`,
        kind: kindOf(extension),
        tool: toolIn(language, spec[extension].replaceAll('subject', name), spec.inputs, more),
        args: spec.args,
        options: spec.options,
      };
    }),
);
