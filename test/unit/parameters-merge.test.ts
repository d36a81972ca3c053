import { describe, expect, it } from 'vitest';
import { analyzeSource } from '../../src/source/parameters/analyze.ts';
import { EXAMPLES } from '../../src/tool/examples/examples.ts';
import { starterDraft } from '../../src/tool/starters.ts';
import { analysisOf, INTEGER, js, NUMBER, py, STRING, ts } from './analysis.ts';

describe('merging with the declared inputs', () => {
  it('keeps hand-written keywords and narrower types', () => {
    const written = { n: { ...INTEGER, description: 'Mine.', maximum: 5, default: 2 } };
    expect(js('/** @param {number} n Theirs. */ function main(n = 3) {}', written).changes).toEqual([]);
  });

  it('says what is added, changed and removed', () => {
    const written = { a: { ...STRING, description: 'Mine.' }, old: STRING, kept: { description: 'Mine.' } };
    const { changes, unused, undeclared, inputs } = py('def main(a: float, limit: int = 10): pass', written);
    expect(changes).toEqual([
      { input: 'a', kind: 'changed', detail: 'type string → number' },
      { input: 'limit', kind: 'added', detail: 'integer, optional, default 10' },
      { input: 'old', kind: 'removed', detail: 'the code does not read it' },
    ]);
    expect([unused, undeclared, inputs.a.description]).toEqual([['old', 'kept'], [], 'Mine.']);
  });

  it("removes a new tool's sample input once the code stops reading it, unless it was edited", () => {
    const { name } = starterDraft('javascript').tool.inputSchema.properties;
    const inputsLeft = (source, written) => Object.keys(js(source, { name: written }).inputs);
    expect(inputsLeft('function main(id) {}', name)).toEqual(['id']);
    expect(js('function main(city) { return city; }', { name }).undeclared).toEqual(['city']);
    expect(inputsLeft('function main(name, id) {}', name)).toEqual(['name', 'id']);
    expect(inputsLeft('function main(id) {}', { ...name, description: 'Mine.' })).toEqual(['name', 'id']);
  });

  it('does not replace a declared type with a guess', () => {
    expect(
      py('def main(a: list[Decimal], b=0): pass', { a: { type: 'array', items: STRING }, b: STRING }).changes,
    ).toEqual([]);
  });

  it('drops a default that the new type would refuse', () => {
    expect(ts('function main(a: number) {}', { a: { ...STRING, default: 'x' } }).inputs.a).toEqual(NUMBER);
  });

  it('leaves inputs that are declared in a branch where they are', () => {
    const inputSchema = { type: 'object', properties: {}, oneOf: [{ properties: { a: STRING } }] };
    expect(ts('function main(a: number) {}', {}, { inputSchema }).inputSchema).toEqual(inputSchema);
  });

  it('treats __proto__ and constructor as any other name', () => {
    const { names, inputs } = ts('function main(__proto__: string, constructor: number) {}');
    expect([names, Object.values(inputs)]).toEqual([
      ['__proto__', 'constructor'],
      [STRING, NUMBER],
    ]);
  });

  it('offers a description only to a tool without one', () => {
    expect(js('/** Theirs. */ function main() {}', {}, { description: 'Mine.' }).description).toBeUndefined();
  });

  it('leaves a tool object alone', () => {
    expect(js('createTool({ execute: ({ b }) => b });', { a: STRING })).toMatchObject({
      names: ['a'],
      unused: [],
      undeclared: [],
    });
  });
});

describe('drift', () => {
  it.each([
    [js, 'function run(input) { return { ...input }; }'],
    [js, 'function main({ a, ...others }) {}'],
    [js, 'function main(order) { return send(order); }'],
    [js, 'function main() { return arguments[0]; }'],
    [js, 'const main = retrying((all) => all.a);'],
    [js, 'function one(a) {}\nfunction two(b) {}'],
    [js, 'exports.handler = (event) => event.a;'],
    [py, 'class Shop:\n    def price(self, a): pass'],
    [js, 'return input[env.KEY];'],
    [js, 'return a + $b;'],
    [py, 'def main(a, **others): pass'],
    [py, 'def main(event, context): return list(event.items())'],
    [py, 'return globals()["a"]'],
  ])('raises no alarm when any input may be read (%#)', (analyse, source) => {
    expect(analyse(source, { a: STRING, b: STRING })).toMatchObject({
      unused: [],
      undeclared: [],
      changes: [],
    });
  });

  const withCode = EXAMPLES.map(({ tool }) => tool).filter(({ language }) => language !== 'instruction');
  it.each(withCode)('finds none in the example $name', (tool) => {
    const { inputSchema, undeclared, unused, followed } = analysisOf(tool);
    expect([inputSchema, undeclared, unused, followed.drift]).toEqual([tool.inputSchema, [], [], []]);
  });
});

describe('code that cannot be read', () => {
  it.each([
    ['javascript', 'let a;\nlet = = 1;', 2],
    ['typescript', 'let a;\nfunction (: {', 2],
    ['python', 'a = 1\ndef main(:\n    pass', 2],
    ['python', '  ', undefined],
    ['instruction', 'Say hello.', undefined],
  ] as const)('gives a failure for %s: %j', (language, source, line) => {
    const result = analyzeSource({ formatVersion: 1, name: 'sample', inputSchema: {}, language, source });
    expect(result).toMatchObject({ ok: false, error: { line } });
  });
});
