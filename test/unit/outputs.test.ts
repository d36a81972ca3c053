import { expect, test } from 'vitest';
import { routeOutput } from '../../src/runtime/outputs.ts';
import { outputPath } from '../../src/tool/output-path.ts';
import { outputProblems } from '../../src/tool/output-problems.ts';
import { fc } from '../support/arbitraries.ts';

test('the path made for any value finds that value', () => {
  fc.assert(
    fc.property(
      fc.array(fc.oneof(fc.string({ unit: 'binary' }), fc.nat(3), fc.constant('__proto__'))),
      (path) => {
        const result = path.reduceRight(
          (inner, step) => (typeof step === 'number' ? [...Array(step).fill(0), inner] : { [step]: inner }),
          'found',
        );
        expect(routeOutput({ outputs: [{ name: 'x', path: outputPath(path) }] }, result).forAgent).toEqual({
          x: 'found',
        });
      },
    ),
  );
});

test.each([
  ['tool.output.constructor', /nothing is at/],
  ['tool.output.a.b.c', /nothing is at/],
  ['tool.output.a[', /not a path/],
])('%s gives a warning and no value', (path, warning) => {
  expect(routeOutput({ outputs: [{ name: 'x', path }] }, { a: { b: null } })).toEqual({
    forAgent: {},
    artifacts: {},
    warnings: [expect.stringMatching(warning)],
  });
});

test.each([
  [[{ name: '', path: 'tool.output.card', route: 'artifacts' }], ['Output 1 needs a name.']],
  [[{ name: 'a' }, { name: '', path: 'tool.output.b' }], ['Output 2 needs a name.']],
  [[{ name: 'a' }, { name: 'a' }, { name: 'a' }], ['Two outputs are named a.']],
  [[{ name: 'sample', route: 'both' }], [expect.stringMatching(/already goes to the artifacts as sample/)]],
  [[{ name: '', path: 'tool.output.', route: 'agent' }, { name: 'sample' }], []],
])('the outputs %j have the problems %j', (outputs, problems) => {
  expect(outputProblems({ name: 'sample', outputInArtifacts: true, outputs })).toEqual(problems);
});
