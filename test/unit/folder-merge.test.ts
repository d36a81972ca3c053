// The three-way merge of a project and its folder, and the edits that leave a person's formatting alone.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { merge, settled, syncedWith } from '../../src/app/folder/merge.ts';
import { encodedLike, withFields } from '../../src/app/folder/rewrite.ts';

const tool = (name, hashes, more) => ({
  kind: 'tool',
  id: name,
  path: name,
  name,
  hashes: { name, ...hashes },
  ...more,
});
const OLD = tool('a', { source: '1', tests: '1' });
const edited = (hashes, more) => tool('a', { ...OLD.hashes, ...hashes }, more);
const GONE = { ...OLD, isGone: true };
const [ARCHIVED, BROKEN] = [{ isArchived: true }, { problem: 'It is not JSON.', hashes: {} }];

test.each([
  ['no change', OLD, OLD, OLD, 'agree'],
  ['an edit in the page', OLD, edited({ source: '2' }), OLD, 'push source'],
  ['an edit in the folder', OLD, OLD, edited({ source: '2' }), 'pull source'],
  ['the same edit in both', OLD, edited({ source: '2' }), edited({ source: '2' }), 'agree'],
  ['edits of different fields', OLD, edited({ tests: '2' }), edited({ source: '2' }), 'pull source'],
  [
    'edits of one field',
    OLD,
    edited({ source: '2' }),
    edited({ source: '3', tests: '3' }),
    'conflict source',
  ],
  ['two records of what the code said', OLD, edited({ parsed: '2' }), edited({ parsed: '3' }), 'pull parsed'],
  ['namesakes that never met', undefined, OLD, edited({ source: '2' }), 'conflict source'],
  ['a deletion in the page', OLD, undefined, OLD, 'remove-from-folder'],
  ['that, and an edit in the folder', OLD, undefined, edited({ source: '2' }), 'pull name source tests'],
  [
    'a deletion in the folder, even of what was edited',
    OLD,
    edited({ source: '2' }),
    undefined,
    'remove-from-page',
  ],
  ['what stays gone', GONE, edited({}, ARCHIVED), undefined, 'none'],
  ['what comes back', GONE, edited({ tests: '2' }, ARCHIVED), OLD, 'pull'],
  ['what is gone, and unarchived', GONE, OLD, undefined, 'push name source tests'],
  ['an archived tool that is in the folder', OLD, edited({}, ARCHIVED), OLD, 'agree'],
  ['a broken file, and an edit', OLD, edited({ source: '2' }), edited({}, BROKEN), 'wait'],
  ['a broken file, and a deletion', OLD, undefined, edited({}, BROKEN), 'wait'],
  ['a damaged record', OLD, edited({}, BROKEN), OLD, 'wait'],
  ['a moved file', OLD, OLD, edited({}, { path: 'b' }), 'agree'],
  [
    'a new name in the file',
    OLD,
    OLD,
    tool('b', { source: '2', tests: '1' }, { path: 'a' }),
    'pull name source',
  ],
  ['a new name and a new file', OLD, OLD, tool('b', { source: '1', tests: '1' }), 'pull name'],
])('%s', (_title, base, page, folder, expected) => {
  const steps = merge(...[base, page, folder].map((side) => (side ? [side] : [])));
  expect(steps.map(({ action, fields }) => [action, ...fields].join(' '))).toEqual([expected]);
});

/** Two sides that do what the merge says. Each edit is a number of its own, which stands for its hash too. */
class World {
  sides = { page: new Map(), folder: new Map() };
  synced = new Map();
  /** What a sync took away and kept, and what the person overwrote or deleted. */
  kept = new Set();
  given = new Set();
  #count = 0;

  get everywhere() {
    const items = [...this.sides.page.values(), ...this.sides.folder.values()];
    return new Set([...this.kept, ...items.flatMap(({ hashes }) => Object.values(hashes))]);
  }

  act([verb, side, name, field]) {
    if (verb === 'sync') return this.sync();
    if (verb === 'settle') return this.settle(side);
    const items = this.sides[side];
    const old = items.get(name);
    if (verb === 'break') return side === 'folder' && old && items.set(name, { ...old, problem: 'Broken.' });
    for (const [each, value] of Object.entries(old?.hashes ?? {}))
      if (verb === 'delete' || each === field) this.given.delete(value);
    if (verb === 'delete') return items.delete(name);
    const value = String(++this.#count);
    this.given.add(value);
    return items.set(name, tool(name, { ...old?.hashes, [field]: value }));
  }

  steps() {
    const readable = [...this.sides.folder.values()].map((item) =>
      item.problem ? { ...item, hashes: {} } : item,
    );
    return merge([...this.synced.values()], [...this.sides.page.values()], readable);
  }

  sync() {
    const { page: pages, folder: folders } = this.sides;
    for (const { action, base, page, folder, fields } of this.steps()) {
      const { name } = page ?? folder ?? base;
      if (action === 'pull') {
        // Only an archived tool that never was in the folder gives way unasked, and a copy of it is kept.
        if (page?.isArchived && !base) this.keep(page);
        const taken = fields.map((field) => [field, folder.hashes[field]]);
        const hashes = Object.entries({ ...page?.hashes, ...Object.fromEntries(taken) }).filter(
          ([, value]) => value,
        );
        pages.set(name, tool(name, Object.fromEntries(hashes)));
      }
      if (action === 'push') folders.set(name, tool(name, page.hashes));
      if (['pull', 'push', 'agree'].includes(action))
        this.synced.set(name, syncedWith(name, folders.get(name)));
      if (action === 'remove-from-page') {
        pages.set(name, { ...page, isArchived: true });
        this.synced.set(name, { ...base, isGone: true });
      }
      if (action === 'remove-from-folder') folders.delete(name);
      if (action === 'remove-from-folder' || action === 'forget') this.synced.delete(name);
    }
  }

  settle(winner) {
    for (const step of this.steps().filter(({ action }) => action === 'conflict')) {
      this.keep(step[winner === 'page' ? 'folder' : 'page']);
      this.synced.set(step.page.id, settled(step, winner));
    }
  }

  keep({ hashes }) {
    for (const value of Object.values(hashes)) this.kept.add(value);
  }
}

test('no sequence of edits on both sides loses one, and the sides end up alike', () => {
  const side = fc.constantFrom('page', 'folder');
  const verb = fc.constantFrom('edit', 'edit', 'edit', 'sync', 'sync', 'delete', 'break', 'settle');
  const actions = fc.array(
    fc.tuple(verb, side, fc.constantFrom('a', 'b'), fc.constantFrom('source', 'tests')),
    {
      maxLength: 40,
      size: 'max',
    },
  );
  const property = fc.property(actions, side, (sequence, winner) => {
    const world = new World();
    const expectNothingLost = () =>
      expect([...world.given].filter((value) => !world.everywhere.has(value))).toEqual([]);
    for (const action of sequence) {
      world.act(action);
      expectNothingLost();
    }
    for (const item of world.sides.folder.values()) item.problem = undefined;
    for (const verbs of ['settle', 'sync', 'sync']) world.act([verbs, winner]);
    expectNothingLost();
    const [inPage, inFolder] = Object.values(world.sides).map((items) =>
      Object.fromEntries(
        [...items].flatMap(([name, { isArchived, hashes }]) => (isArchived ? [] : [[name, hashes]])),
      ),
    );
    expect(inPage).toEqual(inFolder);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

describe("a person's file", () => {
  const TEXT =
    '// Ours.\n{\n\t"tests": [\n\t\t// The first.\n\t\t{"name": "a"},\n\t],\n\t"name": "x", // Short.\n\t"hosts": ["a", "b"]\n}\n';
  const VALUE = { name: 'x', hosts: ['a', 'b'], tests: [{ name: 'a' }] };

  test('keeps its comments, order and spacing around a change', () => {
    expect(withFields(TEXT, { ...VALUE, name: 'y' }, ['name'])).toBe(TEXT.replace('"x"', '"y"'));
    const grown = withFields(TEXT, { ...VALUE, tests: [{ name: 'a' }, { name: 'b' }] }, ['tests']);
    expect(grown).toMatch(
      /\t\t\/\/ The first\.[^]*\n\t\t\t"name": "b"[^]*\/\/ Short\.\n\t"hosts": \["a", "b"\]/,
    );
  });

  test('that Toolwright wrote stays as Toolwright would write it', () => {
    const text = (value) => `${JSON.stringify(value, null, 2)}\n`;
    const value = fc.dictionary(fc.constantFrom('a', 'b', 'c'), fc.jsonValue({ maxDepth: 2 }), {
      minKeys: 1,
      noNullPrototype: true,
    });
    const sorted = value.map((each) =>
      JSON.parse(
        JSON.stringify(Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))),
      ),
    );
    const property = fc.property(sorted, sorted, (before, after) => {
      expect(withFields(text({ name: 'x', ...before }), { name: 'x', ...after }, ['a', 'b', 'c'])).toBe(
        text({ name: 'x', ...after }),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('with a key that stands twice still gets the change', () => {
    expect(JSON.parse(withFields('{"name": "a", "name": "b"}', { name: 'c' }, ['name']))).toEqual({
      name: 'c',
    });
  });

  test('keeps its line ends and byte order mark', () => {
    expect(Buffer.from(encodedLike(Buffer.from('\ufeffa\r\n'), 'b\nc\n')).toString()).toBe(
      '\ufeffb\r\nc\r\n',
    );
  });
});
