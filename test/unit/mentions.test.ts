import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bindingsFor, mentionsIn, problemWith, withCurrentNames } from '../../src/app/procedures/mentions.ts';
import { NAME_PATTERN } from '../../src/tool/name.ts';

/** A tool's id is its place in the list, so a list with another name in that place is a rename. */
function library(...names) {
  const all = names.map((name, index) => ({ id: String(index), name, status: 'published' }));
  return {
    find: (id) => all.find((tool) => tool.id === id && tool.name),
    idNamed: (name) => all.find((tool) => tool.name === name)?.id,
  };
}

test.each([
  ['/use @find', ['find']],
  ['First /use @find, then (/USE  @orders.get).', ['find', 'orders.get']],
  ['Then /use @find.', ['find']],
  ['Then /use @find... or _/use @find_ or **/use\u00a0@find**', ['find', 'find', 'find']],
  ['Then /use @unknown.', ['unknown']],
  ['/use @finder', ['finder']],
  ['Write to a@find.com or @find, see example.com/use @find, /user @find, /use\n@find', []],
])('finds the tools in %j', (text, names) => {
  const mentions = mentionsIn(text, library('find', 'orders.get'));
  expect(mentions.map(({ name }) => name)).toEqual(names);
  expect(mentions.map(({ from, to }) => text.slice(from, to))).toEqual(names);
});

test('any rename changes the mentions and nothing else', () => {
  const name = fc.stringMatching(NAME_PATTERN);
  const textWith = (used) => `Say find. /use @${used}. Then /use @${used}, and /use @other tool`;
  fc.assert(
    fc.property(name, name, (before, after) => {
      const bindings = bindingsFor(textWith(before), library(before, 'other'));
      expect(withCurrentNames(textWith(before), library(after, 'other'), bindings)).toBe(textWith(after));
    }),
    { seed: 1 },
  );
});

test('a mention follows its tool and not its name, until that tool is gone', () => {
  const text = '/use @a then /use @b';
  const bindings = bindingsFor(text, library('a', 'b'));
  expect(withCurrentNames(text, library('b', 'a'), bindings)).toBe('/use @b then /use @a');
  expect(withCurrentNames(text, library('$&', 'b', 'a'), bindings)).toBe('/use @$& then /use @b');
  expect(mentionsIn(text, library('', '', 'a'), bindings).map(({ tool }) => tool?.id)).toEqual([
    '2',
    undefined,
  ]);
});

test('only a published tool can be used, or a draft on request', () => {
  const mention = (status) => ({ name: 'a', tool: status && { name: 'a', status } });
  const problems = (allowsDrafts) =>
    ['published', 'draft', 'archived', undefined].map((status) => problemWith(mention(status), allowsDrafts));
  expect(problems(false)).toEqual([
    undefined,
    'a is not published.',
    'a is archived.',
    'No tool is named a.',
  ]);
  expect(problems(true)).toEqual([undefined, undefined, 'a is archived.', 'No tool is named a.']);
});
