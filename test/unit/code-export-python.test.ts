// What the Python exports write. test/code-exports runs them in the real frameworks.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { PINS } from '../../src/formats/code-export/python/frameworks/pins.ts';
import { FROM_FASTMCP, FROM_LANGCHAIN } from '../code-exports/python/whole-tools.ts';
import { exportPython } from '../support/python-export.ts';
import { js, py } from '../support/tools.ts';

const moduleOf = async (tool) => (await exportPython([tool])).files['tool_functions/subject.py'];
const other = py('return 1', {}, { name: 'other' });

async function notesOn(tool, format) {
  const { notes } = await exportPython([other, tool], format);
  return notes.flatMap((note) => (note.tool === other.name ? [] : note.text)).join('\n');
}

test('the pins are the versions that CI installs', () => {
  const installed = readFileSync(new URL('../frameworks/at-home/requirements.txt', import.meta.url), 'utf8');
  expect(installed.split('\n')).toEqual(
    expect.arrayContaining(Object.entries(PINS).map((pin) => pin.join('=='))),
  );
});

test.each(['fastmcp', 'langchain', 'openai-agents'])('a simple tool is short in %s', async (format) => {
  const tool = py('return net * rate', { net: 'number', 'rate?': { type: 'number', default: 25 } });
  const { files } = await exportPython([tool, js('return 1', {}, { name: 'left' })], format);
  const code = Object.entries(files).flatMap(([path, text]) =>
    path.endsWith('.py') ? text.split('\n') : [],
  );
  expect(code.length).toBeLessThan(76);
  expect(code.join('\n')).not.toMatch(/dotenv|Conversation/);
});

test.each(['fastmcp', 'langchain', 'openai-agents'])('a refused name is noted in %s', async (format) => {
  expect(await notesOn(py('return 1', {}, { name: 'in$dollars' }), format)).toMatch(/refuse (this|a) name/);
  expect(await notesOn(py('return 1'), format)).not.toMatch(/refuse (this|a) name/);
});

describe('the code', () => {
  test('an entry function gets the schema as its signature, and keeps its comments', async () => {
    const source = `"""About the file."""
import math  # For pi.
from typing import Optional
UNITS = {"cm": 1, "m": 100}
# Above the function.
def main(radius: float, unit: Optional[str] = "cm") -> float:
  # Inside it.
  return math.pi * (radius * UNITS[unit]) ** 2  # Beside it.
print(main(1))`;
    const inputs = {
      radius: { type: 'number', minimum: 0, description: 'From the centre.' },
      'unit?': { enum: ['cm', 'm'] },
    };
    expect(await moduleOf(py(source, inputs, { description: 'Gives an area.' }))).toMatchInlineSnapshot(`
      """"About the file."""

      import math  # For pi.
      from typing import Annotated, Literal

      from pydantic import Field

      UNITS = {"cm": 1, "m": 100}


      # Above the function.
      def subject(
          radius: Annotated[float, Field(description="From the centre.", ge=0)],
          unit: Literal["cm", "m"] = "cm",
      ) -> float:
          """Gives an area."""
          # Inside it.
          return math.pi * (radius * UNITS[unit]) ** 2  # Beside it.
      "
    `);
  });

  test('a script goes inside the function, and what never changes stays outside', async () => {
    const source = `def twice(n):
    return 2 * n
# Read in each call.
fee = int(env.FEE)
import json
return json.dumps([twice($price["net"]), fee])`;
    const price = { type: 'object', properties: { net: { type: 'integer' } }, required: ['net'] };
    expect(await moduleOf(py(source, { price }))).toMatchInlineSnapshot(`
      "import json
      import os
      from typing import Any

      from pydantic import with_config
      from typing_extensions import TypedDict


      def twice(n):
          return 2 * n


      @with_config(extra="allow")
      class Price(TypedDict):
          net: int


      def subject(price: Price) -> Any:
          # Read in each call.
          fee = int(os.environ["FEE"])
          return json.dumps([twice(price["net"]), fee])
      "
    `);
  });

  test('an import stays behind the code that it depends on', async () => {
    const code = await moduleOf(py('sys.path.append("lib")\nimport decimal\nreturn str(decimal.Decimal(1))'));
    expect(code).toContain('    sys.path.append("lib")\n    import decimal\n');
  });

  test("a project's module is changed only to import what the page provides", async () => {
    const files = { 'plain.py': 'x=1', 'shop.py': '"""Shop."""\ndef key(): return env.KEY, context.n\n' };
    const written = (await exportPython([py('import shop, plain\nreturn shop.key()', {}, { files })])).files;
    expect(written['plain.py']).toBe('x=1');
    expect(written['shop.py']).toMatchInlineSnapshot(`
      """"Shop."""
      import os

      from tool_functions.state import context


      def key(): return os.environ["KEY"], context.n
      "
    `);
  });
});

describe('a tool that came whole', () => {
  test('a FastMCP server leaves as it came, with its own start-up', async () => {
    const [tool] = FROM_FASTMCP;
    const source = tool.files['server.py'].replace('    shop.run()', '    vat = 25\n    shop.run()');
    const starting = { ...tool, files: { 'server.py': source } };
    const { files, notes } = await exportPython([starting], 'fastmcp');
    expect(files['server.py']).toBe(source);
    expect(notes.map(({ text }) => text).join()).toContain('is skipped. Its server can only be reached');
    expect(await notesOn(starting, 'fastmcp')).toContain('Left out. server.py has a start-up of its own');
  });

  test('one that starts in another file gets a server.py that runs that', async () => {
    const [tool] = FROM_FASTMCP;
    const moved = { ...tool, entry: 'main.py:gross', files: { 'main.py': tool.files['server.py'] } };
    expect((await exportPython([moved], 'fastmcp')).files['server.py']).toContain(
      'runpy.run_path("main.py", run_name="__main__")',
    );
  });

  test("a library's file keeps its text", async () => {
    expect((await exportPython(FROM_LANGCHAIN)).files['own_tools.py']).toBe(
      FROM_LANGCHAIN[0].files['tools.py'],
    );
  });
});

test.each([
  [FROM_LANGCHAIN[0], 'openai-agents', 'Left out. It was written for langchain_core'],
  [
    { ...FROM_LANGCHAIN[0], metadataInputs: { start: 'town' } },
    'langchain',
    'Left out. It would leave as it came, without',
  ],
  [
    py('import tools\nreturn 1', {}, { files: { 'tools.py': '' } }),
    'langchain',
    'Left out. Its code imports a module named tools',
  ],
  [
    py('return 1', {}, { files: { 'tool_functions/state.py': '' } }),
    'langchain',
    'Left out. Its file tool_functions/state.py is in the way',
  ],
  [
    py('seen = [1]\nseen.append(2)\ndef main():\n    return globals().get("seen")'),
    'langchain',
    'globals() does not have them',
  ],
  [py('return __name__'), 'langchain', 'Its __name__ is that of its module'],
  [py('import js\nreturn 1'), 'langchain', 'only a browser has'],
  [py('return 1', { tags: { type: 'array', uniqueItems: true } }), 'langchain', 'not checked: uniqueItems'],
  [py('return 1', { word: { type: 'string', pattern: '^\\p{L}+$' } }), 'langchain', 'not checked: pattern'],
  [
    py('import seen\nreturn seen.ALL.append(1)', {}, { files: { 'seen.py': 'ALL = []' } }),
    'langchain',
    'seen.py runs once',
  ],
  [py('open("a.txt", "w").write("x")\nreturn 1'), 'langchain', 'What it writes to files lasts'],
  [py('return list(input)', { 'note?': { type: ['string', 'null'] } }), 'langchain', 'A null for note'],
  [
    py('return 1', {}, { tests: [{ name: 'a', expect: { output: '[secret K]' } }] }),
    'langchain',
    '"a" is skipped. It expects a secret',
  ],
  [
    py('while True: pass', {}, { tests: [{ expect: { error: 'time limit' } }] }),
    'langchain',
    'is skipped. It expects an error that only Toolwright gives',
  ],
  [
    py(
      'return 1',
      { day: { type: 'string', format: 'date' } },
      { tests: [{ arguments: { day: 'x' }, expect: { error: 'day' } }] },
    ),
    'langchain',
    'is skipped. Its arguments break format',
  ],
])('what differs is listed: %#', async (tool, format, note) => {
  expect(await notesOn(tool, format)).toContain(note);
});

test("a test's secret is spelt out in its requests, and not in their responses", async () => {
  const http = [{ url: 'https://shop.test/?key=[secret%20KEY]', body: '[secret KEY]' }];
  const tests = [{ fixtures: { secrets: { KEY: 'a&b' }, http } }];
  const { files } = await exportPython([py('return 1', {}, { tests })]);
  expect(files['saved_tests/test_subject.py']).toContain(
    '"https://shop.test/?key=a%26b", body="[secret KEY]"',
  );
});

test('two tools cannot give one variable two defaults', async () => {
  const withDefault = (name) =>
    py('return env.ZONE', {}, { name, variables: [{ name: 'ZONE', default: name }] });
  expect((await exportPython([withDefault('eu'), withDefault('us')])).held).toEqual(['eu']);
});

test('a default that comes from another tool is listed', async () => {
  const giving = py('return env.ZONE', {}, { name: 'giving', variables: [{ name: 'ZONE', default: 'eu' }] });
  const { notes } = await exportPython([py('return env.get("ZONE")'), giving]);
  expect(notes.filter(({ text }) => text.startsWith('ZONE has')).map(({ tool }) => tool)).toEqual([
    'subject',
  ]);
});

test.each(['return {word[:1] for word in "ab"}', 'try: 1 / 0\nexcept Exception as error: return [error]'])(
  'a result that may need converting gets the whole converter: %s',
  async (source) => {
    expect((await exportPython([py(source)])).files['tool_functions/helpers.py']).toContain('def simplified');
  },
);

test('a slow pattern is not run', async () => {
  const word = { type: 'string', pattern: '^(a+)+$', default: `${'a'.repeat(60)}!` };
  expect((await exportPython([py('return word', { 'word?': word })])).held).toEqual(['subject']);
});

test.each(['requirements.txt', 'Requirements-dev.txt', 'pytest.ini', 'saved_tests/a.csv'])(
  "a project's %s neither replaces the export's nor is lost",
  async (path) => {
    const files = { [path]: 'mine', [`own_${path}`]: 'also mine' };
    const tests = [{ expect: { output: 1 } }];
    const written = await exportPython([py('return 1', {}, { files, tests })]);
    expect(Object.entries(written.files).filter(([, text]) => text.endsWith('mine'))).toEqual([
      [`own_own_${path}`, 'mine'],
      [`own_${path}`, 'also mine'],
    ]);
    expect(written.notes).toContainEqual({ kind: 'loss', text: expect.stringContaining(`own_own_${path}`) });
  },
);
