import { describe, expect, test } from 'vitest';
import * as origins from '../support/origins.ts';
import { onlyTool, read } from './imported.ts';

/** Stands in for the sandbox, which gives a tool object's definition. The browser tests have the real one. */
const readDefinitions = async ({ name }) => ({ ok: true, value: [{ name, inputSchema: {} }] });

async function imported({ content, file }) {
  const { notes, ...result } = await read(content, file, { readDefinitions });
  const texts = (name, kind) =>
    notes.flatMap((note) => (note.tool === name && note.kind === kind ? note.text : [])).join('\n');
  const tools = result.tools.map((tool) => ({
    ...tool,
    changes: texts(tool.name, 'change'),
    warnings: texts(tool.name, 'limit'),
  }));
  return { ...result, tools, names: tools.map(({ name }) => name) };
}

describe('platforms', () => {
  test('Flowise: a valid name, its variables, hosts and time limit', async () => {
    const [tool] = (await imported(origins.FLOWISE)).tools;
    expect(tool).toMatchObject({
      name: 'Tide_Table',
      inputSchema: { required: ['port'] },
      variables: [{ name: 'TIDE_KEY', secret: true }],
      hosts: ['tides.test'],
      limits: { timeoutMs: 180_000 },
      warnings: '',
    });
    expect(tool.changes).toMatch(/Renamed from "Tide Table"[^]*In Flowise it had 300 s/);
  });

  test('Flowise: one bad tool does not stop the others, and broken code comes along', async () => {
    const list = [
      { name: 'no_schema', schema: '[oops', func: 'return 1' },
      { name: 'broken', func: 'return (' },
      { name: 'database', func: 'return require("net")' },
    ];
    const { tools, problems } = await imported({ content: list, file: 'all.json' });
    expect(problems).toEqual([expect.stringMatching(/^no_schema: .*schema/)]);
    expect(tools.map(({ warnings }) => warnings)).toEqual([
      expect.stringContaining('cannot run until it is fixed'),
      expect.stringContaining('cannot import net'),
    ]);
  });

  test('TypingMind: settings become variables, and a password a secret', async () => {
    const { tools, names } = await imported(origins.TYPINGMIND);
    expect(names).toEqual(['with_unit', 'height_at']);
    expect(tools[0].variables).toMatchObject([
      { name: 'unit', default: 'm' },
      { name: 'licence', secret: true },
    ]);
    expect(tools[1].hosts).toEqual(['tides.test']);
  });

  test('TypingMind: code comes from the file beside the plugin, or its lack is named', async () => {
    const plugin = JSON.stringify({ implementationType: 'javascript', openaiSpec: { name: 'ping' } });
    expect((await onlyTool(plugin, 'plugin.json')).limits).toContain('implementation.js');
    const both = origins.zipOf({ 'plugin.json': plugin, 'implementation.js': 'function ping() {}' });
    expect((await onlyTool(both, 'plugin.zip')).tool.source).toContain('function ping() {}');
  });

  test('Open WebUI: injected parameters are no inputs, in a file or in an export', async () => {
    const { content } = origins.OPEN_WEBUI;
    const { tool } = await onlyTool(content, 'berths.py');
    expect(tool.description).toBe('Books a berth.');
    expect(tool.inputSchema.properties).toEqual({
      boat: { type: 'string', description: "The boat's name." },
      nights: { type: 'integer', default: 1 },
    });
    const { tools, problems } = await read([{ content }, { name: 'Tidy', content: 'class Filter: pass' }]);
    expect(tools).toEqual([tool]);
    expect(problems).toEqual([expect.stringMatching(/^Tidy: .*not tools/)]);
  });

  test('Open WebUI: valves become variables, without the value of a secret', async () => {
    const { tool, limits } = await onlyTool(`"""
requirements: requests, fastapi
"""
import requests
from pydantic import BaseModel, Field
class Tools:
    class Valves(BaseModel):
        base: str = Field("https://tides.test", description="Where.")
        api_key: str = "left-in"
    def ask(self, __event_call__):
        return requests.get(self.valves.base).text
`);
    expect(tool.variables).toEqual([
      { name: 'base', description: 'Where.', default: 'https://tides.test' },
      { name: 'api_key', secret: true },
    ]);
    expect([tool.hosts, tool.packages]).toEqual([['tides.test'], ['requests']]);
    expect(limits).toMatch(/__event_call__ fails[^]*gives a value for api_key/);
  });
});

describe('frameworks', () => {
  test('each tool gets only the code that it needs', async () => {
    const { tools, names } = await imported(origins.LANGCHAIN_PYTHON);
    expect(names).toEqual(['area', 'paint', 'hail']);
    expect(tools[0].source).toMatch(/^def area[^]*width\n+# toolwright: check arguments by annotations\n$/);
    expect(tools[0].changes).toContain('Dropped start-up and demo statements: line 6, line 19.');
    expect(tools[1].variables).toEqual([{ name: 'COATS' }]);
    expect(tools[1].warnings).toContain('return_direct has no effect');
  });

  test('an option or a parameter that cannot work here is a warning', async () => {
    expect((await imported(origins.AGENTS_PYTHON)).tools[0].warnings).toContain('needs_approval');
    const asking =
      'from fastmcp import Context\n@mcp.tool\nasync def ask(ctx: Context):\n    await ctx.elicit("?")';
    expect((await onlyTool(asking)).limits).toContain('ctx.elicit fails');
    const [tide, confirm] = (await imported(origins.VERCEL_AI)).tools;
    expect(tide.warnings).toContain('was given onStatus, unit');
    expect(confirm).toMatchObject({ name: 'confirm', warnings: expect.stringContaining('no execute') });
  });

  test('a tool that cannot be read is named with its line', async () => {
    const { names, problems } = await imported({
      content: 'from fastmcp import FastMCP\nmcp.add_tool(elsewhere)\n@mcp.tool\ndef here(): pass\n',
      file: 'server.py',
    });
    expect([names, problems]).toEqual([['here'], [expect.stringMatching(/^Line 2: elsewhere was left out/)]]);
  });

  test('a file that imports a framework and marks no tool says what it lacks', async () => {
    const { limits } = await onlyTool(
      'from langchain_openai import ChatOpenAI\ndef node(state):\n    ChatOpenAI()',
    );
    expect(limits).toContain('needs langchain_openai fails');
  });
});

describe('projects', () => {
  test('types and functions are copied in from the other files', async () => {
    const { tools, helpers } = await imported(origins.FASTMCP_PROJECT);
    expect(tools[0]).toMatchObject({
      name: 'harbour_fee',
      annotations: { readOnlyHint: true },
      warnings: '',
    });
    expect(tools[0].inputSchema.properties.boat.properties).toEqual({ length: { type: 'number' } });
    expect(tools[0].changes).toContain('Copied in what it needs from .boats, harbour.fees.');
    expect(tools[0].source.match(/getLogger/g)).toHaveLength(1);
    expect(helpers).toEqual(['fee_for']);
  });

  test('only what is needed is copied, once', async () => {
    const [tool] = (await imported(origins.MASTRA_PROJECT)).tools;
    expect(tool).toMatchObject({ name: 'tide', hosts: ['tides.test'], warnings: '' });
    expect(tool.source.match(/const twice|readFileSync/g)).toEqual(['const twice']);
  });

  test.each(origins.WHOLE_MODULES)(
    'whole modules, default exports and other names carry over (%#)',
    async (origin) => {
      const [tool] = (await imported(origin)).tools;
      expect(tool.warnings).toBe('');
      expect(tool.source).not.toMatch(/\b(fastmcp|rates|boats|ai|sdk)\.|const tool = tool\(|^\s+tool\(/m);
    },
  );

  test.each([
    ['passed on', 'return str(fees)'],
    ['assigned to', 'fees.RATE = 1'],
    ['asked for what it lacks', 'return fees.other()'],
  ])('a whole module stays, with a warning, if it is %s', async (_, line) => {
    const server = `import fees\n@mcp.tool\ndef quote():\n    ${line}\n`;
    const content = origins.zipOf({ 'server.py': server, 'fees.py': 'RATE = 5' });
    const [tool] = (await imported({ content, file: 'all.zip' })).tools;
    expect(tool.source).toMatch(/^import fees\n/);
    expect(tool.warnings).toContain('needs fees fails');
  });

  test.each([
    ['has a name that is taken', 'RATE = 5\ndef fee(): return RATE'],
    ['does not parse', 'def fee(:'],
    ['only imports it back', 'from .server import fee'],
  ])('an import stays, with a warning, if the other file %s', async (_, fees) => {
    const server = 'from .fees import fee\nRATE = 2\n@mcp.tool\ndef quote(): return fee() * RATE';
    const content = origins.zipOf({ 'server.py': server, 'fees.py': fees });
    const [tool] = (await imported({ content, file: 'all.zip' })).tools;
    expect(tool.name).toBe('quote');
    expect(tool.warnings).toMatch(/needs \.(fees|server) fails/);
    expect(tool.source).not.toContain('RATE = 5');
  });
});

describe('plain code', () => {
  test.each([
    ['def _a(): pass\ndef b(x): _a()\ndef main(): print(b(1))', 'cli.py', ['b']],
    ['def main(x): return x', 'echo.py', ['echo']],
    ['class Sums:\n    def add(self, a, b): pass\n    def _carry(self): pass', 'sums.py', ['add']],
    ['const a = () => 1;\nexport const b = () => a();\nexport function c() {}', 'two.ts', ['b', 'c']],
    ['return $city', 'script.js', ['script']],
  ])('%j as %s gives %j', async (content, file, names) => {
    expect(await imported({ content, file })).toMatchObject({ names, problems: [] });
  });

  test('definitions that the code spells out go to its functions', async () => {
    const { tools, names } = await imported(origins.BESIDE_DEFINITIONS);
    expect(names).toEqual(['get_depth', 'ask']);
    expect(tools[0]).toMatchObject({ description: 'Gives the depth.', language: 'python' });
    expect(Object.keys(tools[0].inputSchema.properties)).toEqual(['port']);
    expect(tools[1].source).toBeUndefined();
  });

  test.each(['\r\n', '\r', '\r\r\n'])('a byte order mark and the line end %j change nothing', async (end) => {
    const { content, file } = origins.LANGCHAIN_PYTHON;
    const saved = `\uFEFF${content.replaceAll('\n', end)}`;
    expect((await read(saved, file)).tools).toEqual((await read(content, file)).tools);
  });
});

test('a name loses its accents, and one with no Latin letter is replaced', async () => {
  const list = ['Marée', '潮汐'].map((name) => ({ name, func: 'return 1' }));
  expect((await imported({ content: list, file: 'all.json' })).names).toEqual(['Maree', 'imported_tool']);
});

test('a no-break space in Python is named', async () => {
  const { problems } = await read('def a(x,\u00a0y):\n    return 1', 'a.py');
  expect(problems).toEqual([expect.stringMatching(/^Line 1: .*no-break space/)]);
});

describe('Markdown', () => {
  const answer = (...blocks) =>
    blocks.map(([language, code]) => `Some words.\n\n\`\`\`${language}\n${code}\n\`\`\`\n`).join('\n');

  test('blocks of one language are one program, and those without a tool are passed over', async () => {
    const content = answer(
      ['bash', 'npm install a-package-with-a-long-name-that-outweighs-the-code'],
      ['js', 'const RATE = 2;'],
      ['javascript', 'function fee(n) { return n * RATE; }'],
      ['json', '{"fee": 4}'],
    );
    const { tool } = await onlyTool(content);
    expect(tool.source).toMatch(/RATE = 2[^]*function fee/);
  });

  test('each JSON block stands alone, and a faulty one has its line', async () => {
    const { tools, problems } = await read(
      answer(['json', '{"name": "a", "inputSchema": {}}'], ['json', '{"name": "b" "inputSchema": {}}']),
    );
    expect(tools.map(({ name }) => name)).toEqual(['a']);
    expect(problems).toEqual([expect.stringMatching(/^Line 10,/)]);
  });

  test('a block in an item of a list loses that indent, and keeps a fence in its docstring', async () => {
    const code = [
      '```python',
      'def fee(n):',
      '    """As in:',
      '    ```',
      '    fee(1)',
      '    ```"""',
      '    return n',
      '```',
    ];
    const { tool } = await onlyTool(
      `1. Save this:\n\n${code.map((line) => `   ${line}`).join('\n')}\n\n2. Run it.`,
    );
    expect(tool.source).toBe(`${code.slice(1, -1).join('\n')}\n`);
  });

  test('a fence inside code is part of that code', async () => {
    const { tool } = await onlyTool('def show(code):\n    return """\n```js\nlet a\n```\n"""');
    expect(tool.name).toBe('show');
  });
});
