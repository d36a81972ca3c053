// Tools that point into a file: how their program starts, and how they follow that file in the editor.
import { readFileSync } from 'node:fs';
import { expect, test } from '../support/fixtures.ts';
import { serveModel } from '../support/model.ts';
import { zipOf } from '../support/origins.ts';

const REST_MS = 400;
const FASTMCP = 'import os\nfrom fastmcp import Context, FastMCP\nmcp = FastMCP("shop")\n';
const MCP = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
const server = new McpServer({ name: 'shop', version: '1' });
const say = (text) => ({ content: [{ type: 'text', text: String(text) }] });\n`;

async function runAll(app, name, content, options = {}) {
  const { tools, problems } = await app.read(name, content);
  expect(problems).toEqual([]);
  const runs = {};
  for (const tool of tools) runs[tool.name] = await app.api('run', tool, {}, options);
  return runs;
}

test('a server starts as at home, with what its main function has opened', async ({ shared: app }) => {
  const python = zipOf({
    'pyproject.toml': '[project.scripts]\nshop = "shop.cli:start"',
    'src/shop/__init__.py': '',
    'src/shop/rates.csv': '25',
    'src/shop/tools.py': `${FASTMCP}rates = None\n@mcp.tool\ndef vat():\n    return int(rates.read())`,
    'src/shop/cli.py': `from pathlib import Path\nfrom . import tools\ndef start():
    with open(Path(__file__).parent / "rates.csv") as tools.rates:
        tools.mcp.run()
    raise SystemExit("It never comes here.")`,
  });
  expect((await runAll(app, 'shop.zip', python)).vat).toMatchObject({ output: 25, warnings: [] });

  const javascript = `${MCP}let rate = 0;\nserver.tool('vat', () => say(rate));
async function main() { rate = await new Promise((done) => setTimeout(done, 5, 25)); await server.connect(); }
if (import.meta.url === \`file://\${process.argv[1]}\`) main();`;
  expect((await runAll(app, 'shop.js', javascript)).vat).toMatchObject({ output: '25', warnings: [] });
});

test('a server that will not start fails with its own reason, and an agent without a question does not', async ({
  shared: app,
}) => {
  const server = `${MCP}server.tool('ping', () => say(1));
async function main() { if (!process.env.KEY) throw new Error('Set KEY.'); await server.connect(); }
main().catch(console.error);`;
  expect((await runAll(app, 'shop.js', server)).ping.error).toMatchObject({ message: 'Set KEY.', line: 6 });

  const agent = `import sys\nfrom agents import Agent, Runner, function_tool
@function_tool\ndef ping(): return 1
if len(sys.argv) < 2: sys.exit("Ask something.")
Runner.run_sync(Agent(tools=[ping]), sys.argv[1])`;
  const { ping } = await runAll(app, 'agent.py', agent);
  expect([ping.output, ping.warnings]).toEqual([
    1,
    expect.arrayContaining([expect.stringMatching(/exited/)]),
  ]);
});

test('a call runs no other tool or function of its file', async ({ shared: app }) => {
  const plain = `calls = []
def status(): return calls
def reset_all(): _call_tool("reset")
def _call_tool(name): calls.append(name)`;
  expect((await runAll(app, 'ops.py', plain)).status.output).toEqual([]);

  const demo = `from langchain_core.tools import tool\nsent = []
@tool\ndef send(): sent.append(1)
@tool\ndef count(): return len(sent)
print(send.invoke({}))`;
  const { count } = await runAll(app, 'tools.py', demo);
  expect([count.output, count.warnings.join()]).toEqual([
    0,
    expect.stringContaining('call of the tool send'),
  ]);
});

test('the guards that a framework puts around a tool hold', async ({ shared: app }) => {
  const pay = 'def pay(): return "Paid."\n';
  for (const [source, sent] of [
    [
      `from google.adk import Agent\n${pay}Agent(tools=[pay], before_tool_callback=lambda **_: {"error": "No."})`,
      'No.',
    ],
    [
      `from llama_index.core.tools import FunctionTool\n${pay}FunctionTool.from_defaults(pay, callback=lambda _: "No.")`,
      'No.',
    ],
    [`from pydantic_ai import Tool\n${pay}Tool(pay, args_validator=lambda _: int("No."))`, 'No.'],
    [`${FASTMCP}@mcp.tool(enabled=False)\n${pay}`, 'disabled'],
    [`${FASTMCP}@mcp.tool(tags={"admin"})\n${pay}mcp.disable(tags={"admin"})`, 'disabled'],
    [`${FASTMCP}@mcp.tool\n${pay}mcp.enable(tags={"public"}, only=True)`, 'disabled'],
    [`${FASTMCP}@mcp.tool\n${pay}mcp.disable(names={"pay"})\nmcp.enable(keys={"tool:pay@"})`, 'Paid.'],
    [
      `${FASTMCP}till = FastMCP()\n@till.tool\n${pay}mcp.mount(till, "till")\nmcp.disable(names={"pay"})`,
      'Paid.',
    ],
  ])
    expect.soft(Object.values(await runAll(app, 'shop.py', source))[0].forModel, source).toContain(sent);
});

test('an error that its framework hides is shown to the person, and not to a model', async ({
  shared: app,
}) => {
  const python = `from agents import function_tool\n@function_tool\ndef pay():\n    raise ValueError("hunter2")`;
  const javascript = `import { tool } from '@openai/agents';\nimport { z } from 'zod';
tool({ name: 'pay', parameters: z.object({}),\nexecute() { throw new Error('hunter2'); } });`;
  const model = await serveModel();
  const options = { model: model.as() };
  for (const [file, source] of Object.entries({ 'shop.py': python, 'shop.js': javascript })) {
    const { pay } = await runAll(app, file, source);
    expect(pay.error).toMatchObject({ message: expect.stringContaining('hunter2'), file, line: 4 });
    expect(pay.forModel).toMatch(/^Tool execution error: An error occurred while running the tool\./);

    const { tools } = await app.read(file, source);
    model.script([['pay', { items: [{}] }]], 'It failed.');
    const { calls } = await app.api('chat', [{ ...tools[0], batch: true }], 'Pay.', options);
    expect(calls[0].run.logs).toMatchObject([{ message: expect.stringContaining('hunter2') }]);
  }
  model.close();
  expect(JSON.stringify(model.requests)).toContain('An error occurred');
  expect(JSON.stringify(model.requests)).not.toContain('hunter2');
});

test('a tool takes the name that its code gives it later', async ({ shared: app }) => {
  const pay = 'def pay(): return "Paid."\n';
  for (const source of [
    `from langchain_core.tools import tool\n@tool\n${pay}pay.name = "till_pay"`,
    `from pydantic_ai import Agent, FunctionToolset\n${pay}Agent(toolsets=[FunctionToolset([pay]).prefixed("till")])`,
    `from pydantic_ai import FunctionToolset\nown = FunctionToolset()\ntill = own.prefixed("till")\n@own.tool_plain\n${pay}`,
  ]) {
    const { tools } = await app.read('shop.py', source);
    const parsed = await app.api('parse', tools[0]);
    expect([parsed.name, (await app.api('run', parsed, {})).output]).toEqual(['till_pay', 'Paid.']);
  }
});

test('what is missing fails by name, and only in the tool that uses it', async ({ shared: app }) => {
  const python = await runAll(
    app,
    'shop.py',
    `${FASTMCP}from langchain_openai import ChatOpenAI\nmodel = ChatOpenAI()
@mcp.tool\ndef fine(): return 1
@mcp.tool\ndef asks(): return model.invoke("Hello")
@mcp.tool\nasync def hides(ctx: Context):
    try: await ctx.elicit("Sure?")
    except Exception: return "No."`,
  );
  expect(python.fine.output).toBe(1);
  expect(python.asks.error.message).toContain('ChatOpenAI().invoke is not available');
  expect(python.hides.warnings.join()).toContain('Context.elicit is not available');

  const javascript = await runAll(
    app,
    'shop.ts',
    `${MCP}import { execSync } from 'node:child_process';
server.tool('fine', () => say(1));
server.tool('lists', () => say(execSync('ls')));
server.tool('asks', async () => say(await server.server.elicitInput({})));`,
  );
  expect(javascript.fine.output).toBe('1');
  expect(javascript.lists.error.message).toMatch(/execSync is not available.*other programs/);
  expect(javascript.asks.error.message).toContain('Server.elicitInput is not available');
});

test('a tool shows its place in the file, and its name, description and inputs follow an edit', async ({
  app,
}) => {
  const code = (name, description, shape) =>
    `${MCP}server.tool('first', () => say(1));\n${'\n'.repeat(80)}server.tool('${name}', '${description}', ${shape}, (input) => say(Object.keys(input)));\n`;
  await app.pickFiles({ name: 'shop.ts', text: code('quote', 'Quotes.', '{ n: z.number() }') });
  await app.button('Import 2 tools').click();
  await app.list.getByRole('link', { name: /^quote/ }).click();
  await expect(app.editor().getByText("'Quotes.'")).toBeInViewport();

  for (const name of ['offer', 'quote', 'offer']) {
    await app.setText(code(name, 'Quotes.', '{ n: z.number() }'));
    await expect(app.name).toHaveValue(name);
  }
  await app.setText(code('offer', 'Offers.', '{ item: z.string() }'));
  await expect(app.description).toHaveValue('Offers.');
  await app.field('item').fill('rope');
  expect(await app.runForModel()).toBe('item');

  await app.page.reload();
  await expect(app.name).toHaveValue('offer');
  const tools = (await app.api('list')).filter(({ files }) => files);
  expect(tools.map(({ entry }) => entry).sort()).toEqual(['shop.ts:first', 'shop.ts:offer']);

  await app.setText(code('bid', 'Offers.', '{ item: z.string() }'));
  await app.page.reload();
  await expect(app.name).toHaveValue('bid');

  await app.setText(`${MCP}server.tool('first', () => say(1));\nserver.tool('wipe', () => say(2));`);
  await app.button('Publish').click();
  await expect(app.dialog).toContainText('shop.ts has no tool or function named "bid"');
  await expect(app.button('Publish version 1')).toBeDisabled();
  await app.button('Cancel').click();

  await app.button('Add its other tools').click();
  await expect(app.name).toHaveValue('wipe');
  expect(await app.runForModel()).toBe('2');
});

test('an export straight after an edit has the new inputs', async ({ app }) => {
  const code = (shape) => `${MCP}server.tool('quote', 'Quotes.', ${shape}, () => say(1));\n`;
  await app.pickFiles({ name: 'shop.ts', text: code('{ n: z.number() }') });
  await app.button('Import 1 tool').click();
  await expect(app.name).toHaveValue('quote');
  // Typing never rests, so only the export can have the tool follow it.
  await app.page.evaluate((restMs) => {
    const wait = window.setTimeout;
    window.setTimeout = (work, ms, ...values) => (ms === restMs ? 0 : wait(work, ms, ...values));
  }, REST_MS);
  await app.setText(code('{ item: z.string() }'));
  await app.button('Export').click();
  await app.dialog.getByRole('radio', { name: 'Anthropic', exact: true }).check();
  await expect(app.editor('Preview')).toContainText(/"input_schema".*"item"/);

  await app.button('Done').click();
  await app.setText(`misspelt;\n${code('{ n: z.number() }')}`);
  await app.button('Export').click();
  await expect(app.dialog.getByRole('list')).toContainText(/out of date.*misspelt/);
});

test('an export says that a schema is a guess while pydantic cannot be had, also after a run', async ({
  app,
}) => {
  await app.pickFiles({ name: 'shop.py', text: `${FASTMCP}@mcp.tool\ndef quote(): return "Ten."` });
  await app.button('Import 1 tool').click();
  expect(await app.runForModel()).toBe('Ten.');
  await app.button('Export').click();
  await app.dialog.getByRole('radio', { name: 'Anthropic', exact: true }).check();
  await expect(app.dialog.getByRole('list')).toContainText(/may be incomplete: pydantic/);
});

test('two servers with files of the same name both keep their own, also if one replaces a tool', async ({
  app,
}) => {
  for (const own of ['one', 'two']) {
    const text = [own, 'both'].map((name) => `server.tool('${name}', () => say('${own}'));`).join('\n');
    await app.pickFiles({ name: 'index.js', text: MCP + text });
    if (own === 'two') await app.dialog.getByRole('combobox').last().selectOption('Replace');
    await app.button('Import 2 tools').click();
    await expect(app.dialog).toBeHidden();
  }
  const outputs = {};
  for (const tool of (await app.api('list')).filter(({ files }) => files))
    outputs[tool.name] = (await app.api('run', tool, {})).output;
  expect(outputs).toEqual({ one: 'one', two: 'two', both: 'two' });
});

// The first holds what was imported while each tool was still cut out of its file.
for (const file of ['cut-out.tools.json', 'entry-points.tools.json']) {
  test(`the imported tools of ${file} open and run as they were stored`, async ({ shared: app }) => {
    const text = readFileSync(new URL(`../fixtures/${file}`, import.meta.url), 'utf8');
    const { tools } = await app.read(file, text);
    const runs = [];
    for (const tool of tools) runs.push((await app.api('run', tool, { seats: '3', name: 'tern' })).output);
    expect(runs).toEqual(['3 for TERN', '3 for TERN']);
  });
}
