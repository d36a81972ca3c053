import { describe, expect, test } from 'vitest';
import * as origins from '../support/origins.ts';
import { onlyTool, read } from './imported.ts';

async function imported({ content, file }) {
  const { notes, ...result } = await read(content, file);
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

  test('n8n: only Code Tool nodes are tools, and what needs the workflow is a warning', async () => {
    const { tools } = await imported(origins.N8N);
    expect(tools).toMatchObject([
      { name: 'Knots', inputSchema: { required: ['kmh'] }, warnings: '' },
      { name: 'hail', language: 'python', inputSchema: { required: ['query'] } },
      { name: 'Last_Port', warnings: expect.stringContaining('no workflow around it') },
    ]);
    const { problems } = await read({ nodes: [{ type: 'n8n-nodes-base.set' }] });
    expect(problems).toEqual([expect.stringContaining('no Code Tool node')]);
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
    expect(tools.map(({ inputSchema }) => inputSchema)).toEqual([tool.inputSchema]);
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
        __event_call__({})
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
  test('the file comes in as written, and each tool points into it', async () => {
    const { content } = origins.LANGCHAIN_PYTHON;
    const { tools } = await imported(origins.LANGCHAIN_PYTHON);
    expect(tools.map(({ entry }) => entry)).toEqual(['tools.py:area', 'tools.py:paint', 'tools.py:hail']);
    for (const tool of tools) expect([tool.source, tool.files]).toEqual([undefined, { 'tools.py': content }]);
    expect(tools[1].variables).toEqual([{ name: 'COATS' }]);
  });

  test.each([
    ['await ctx.elicit("?")', 'elicit fails'],
    ['subprocess.run(["ls"])', 'cannot start or control other programs'],
    ['redis.Redis().get("a")', 'no sockets'],
    ['open("notes.txt", "a").write("x")', 'lasts for one run'],
  ])('only the tool that does %s has a warning', async (line, warning) => {
    const content = `import redis, subprocess\nfrom fastmcp import Context, FastMCP\nmcp = FastMCP()
async def helper(ctx):\n    ${line}
@mcp.tool\nasync def uses(ctx: Context):\n    await helper(ctx)
@mcp.tool\ndef other(): return 1`;
    const { tools } = await imported({ content, file: 'server.py' });
    expect(tools.map(({ warnings }) => warnings)).toEqual([expect.stringContaining(warning), '']);
  });

  test('an option that has no effect here is a warning', async () => {
    expect((await imported(origins.AGENTS_PYTHON)).tools[0].warnings).toContain('needs_approval');
    expect((await imported(origins.LANGCHAIN_PYTHON)).tools[1].warnings).toContain('return_direct');
  });

  test('of two tools with one name, the one that would run comes in, and the other is named', async () => {
    const content = ['Users', 'Orders']
      .map((what) => `@mcp.tool(name="search")\ndef find_${what}():\n    "${what}."\n`)
      .join('');
    const { tools, problems } = await imported({ content });
    expect([tools, problems]).toMatchObject([
      [{ description: 'Orders.' }],
      [expect.stringMatching(/^search: Another/)],
    ]);
  });

  test('a snippet gets the lines that it left out, and says so', async () => {
    const [tool] = (await imported({ content: '@mcp.tool\ndef add(a: int): return a' })).tools;
    expect(tool.files['tools.py']).toMatch(/^from fastmcp import FastMCP\nmcp = FastMCP\(\)\n@mcp/);
    expect(tool.changes).toContain('Added what the code left out');
  });

  test('a file does not hide the module that it is named after', async () => {
    const { tools } = await imported({ ...origins.AGENTS_PYTHON, file: 'agents.py' });
    expect(tools[0].entry).toBe('agents_tools.py:home_port');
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
    expect(limits).toContain('needs ChatOpenAI fails');
  });
});

describe('projects', () => {
  const SERVER = `import yaml, requests\nfrom fastmcp import FastMCP\nmcp = FastMCP()
@mcp.tool\ndef quote(name: str): return open(name).read()\n`;
  const project = (files) => imported({ content: origins.zipOf(files), file: 'all.zip' });

  test('a tool has the files that it imports, and the types in them', async () => {
    const { tools } = await imported(origins.FASTMCP_PROJECT);
    expect(tools).toMatchObject([{ name: 'harbour_fee', annotations: { readOnlyHint: true }, warnings: '' }]);
    expect(Object.keys(tools[0].files)).toEqual(
      ['boats', 'fees', 'server'].map((name) => `src/harbour/${name}.py`),
    );
    expect(tools[0].inputSchema.properties.boat.properties).toEqual({ length: { type: 'number' } });
  });

  test('data comes along, but no test, secret or manual', async () => {
    const others = [
      'data/rates.csv',
      '.env',
      'secrets/prod.json',
      'data/api_keys.json',
      'notes.txt',
      'README.md',
      'uv.lock',
    ].map((path) => [`shop/${path}`, 'a=1']);
    const { tools } = await project({
      'shop/server.py': SERVER,
      'shop/test/x_test.py': 'def check_quote(x): pass',
      ...Object.fromEntries(others),
    });
    expect(tools.map(({ files }) => Object.keys(files))).toEqual([['data/rates.csv', 'server.py']]);
  });

  test.each([
    [
      'requirements.txt',
      '# Pinned\r\nfastmcp==2.0\r\nrequests==2.32.0 \\\r\n  --hash=sha256:0\r\nPyYAML>=6 # Rates\r\npytest',
    ],
    ['pyproject.toml', '[project]\ndependencies = ["fastmcp", "requests==2.32.0", "PyYAML>=6", "rich"]'],
    [
      'pyproject.toml',
      '[tool.poetry.dependencies]\npython = "^3.11"\nrequests = "2.32.0"\nPyYAML = { version = ">=6" }',
    ],
  ])('the versions of what it imports come from %s (%#)', async (path, text) => {
    const { tools } = await project({ 'server.py': SERVER, [path]: text });
    expect(tools[0].packages).toEqual(['requests==2.32.0', 'PyYAML>=6']);
  });

  test.each([
    [{ 'main.py': 'from shop.server import mcp\nif __name__ == "__main__":\n    mcp.run()' }, 'main.py'],
    [
      {
        'shop/cli.py': 'from .server import mcp\ndef start():\n    mcp.run()',
        'pyproject.toml': '[project.scripts]\nshop = "shop.cli:start"',
      },
      'shop/cli.py:start',
    ],
  ])('a tool starts where a person would start its server (%#)', async (files, startup) => {
    const { tools } = await project({ 'shop/server.py': SERVER, 'shop/__init__.py': '', ...files });
    expect(tools).toMatchObject([{ entry: 'shop/server.py:quote', startup }]);
  });

  test('a manifest that does not parse is named', async () => {
    const { names, problems } = await project({ 'server.py': SERVER, 'pyproject.toml': '[project' });
    expect([names, problems]).toEqual([['quote'], [expect.stringMatching(/^pyproject\.toml: .*versions/)]]);
  });

  test('a file with JSX that has tools is named', async () => {
    const { problems } = await project({
      'server.py': SERVER,
      'card.tsx': "import { tool } from 'ai';\ntool(<p />);",
    });
    expect(problems).toEqual([expect.stringMatching(/^card\.tsx: .*JSX/)]);
  });

  test('a module that is in none of the files is named', async () => {
    const { limits } = await onlyTool('from .fees import fee\n@mcp.tool\ndef quote(): return fee()');
    expect(limits).toMatch(/needs \.fees fails.*whole project/);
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
