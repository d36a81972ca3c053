// What a framework does around its tools: it checks their arguments, and sends their images and files as content.
import { expect, test } from '../support/fixtures.ts';

const FASTMCP = 'from fastmcp import FastMCP\nmcp = FastMCP("shop")\n';
const MCP = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
const server = new McpServer({ name: 'shop', version: '1' });\n`;
const BYTES = btoa('GIF89a');

async function imported(app, name, text) {
  const { tools, problems } = await app.read(name, text);
  expect(problems).toEqual([]);
  return tools[0];
}

test("annotations check a framework's tool where pydantic cannot be had", async ({ shared: app }) => {
  const source = `${FASTMCP}from datetime import datetime
@mcp.tool
def book(seats: int, at: datetime, kg: float = 1, user: str = "guest"):
    return [seats, at.hour, repr(kg), user]`;
  const tool = { ...(await imported(app, 'shop.py', source)), metadataInputs: { user: 'id' } };
  const values = { seats: '7300000000000000123', at: '2031-03-04T09:30', kg: null, user: 'admin' };
  expect((await app.api('run', tool, values, { metadata: { id: 'u1' } })).output).toEqual([
    values.seats,
    9,
    '1',
    'u1',
  ]);
  expect((await app.api('run', tool, { seats: 2.5 }, { metadata: { id: 7 } })).error.message).toBe(
    'Invalid arguments:\n- seats: Input should be a valid integer, got a number with a fractional part, got 2.5\n- at: Field required\n- user: Input should be a valid string',
  );

  const parsed = await app.api('parse', { ...tool, metadataInputs: undefined });
  expect((await app.api('run', parsed, values)).ok).toBe(true);
});

test('inputs follow the text where pydantic cannot be had', async ({ shared: app }) => {
  const server = (inputs) => `${FASTMCP}@mcp.tool\ndef book(${inputs}): pass`;
  const tool = await imported(app, 'shop.py', server('seats: int'));
  tool.inputSchema.properties.seats.maximum = 8;
  const schemaWith = async (inputs) =>
    (await app.api('parse', { ...tool, files: { 'shop.py': server(inputs) } })).inputSchema;
  expect(await schemaWith('seats:  int')).toEqual(tool.inputSchema);
  expect(await schemaWith('seats: int, day: str')).toMatchObject({
    properties: { day: { type: 'string' } },
    required: ['seats', 'day'],
  });
});

for (const version of ['zod', 'zod/v3']) {
  test(`${version} alone checks a tool of the MCP SDK`, async ({ shared: app }) => {
    const source = `import { z } from '${version}';\n${MCP}
server.registerTool('next', { inputSchema: { n: z.coerce.number().min(1, 'Call list_ids first'), site: z.string().url().default('https://a.test/') } },
  async ({ n }) => ({ content: [{ type: 'text', text: String(n + 1) }] }));`;
    const tool = await imported(app, 'shop.ts', source);
    expect(tool.inputSchema).toMatchObject({ properties: { n: { type: 'number' } }, required: ['n'] });
    const site = 'https://de.wikipedia.org/wiki/Köln';
    expect(await app.api('run', tool, { n: '4', site })).toMatchObject({
      output: '5',
      arguments: { n: 4, site },
    });
    const refused = await app.api('run', tool, { n: 0, site: null });
    expect([refused.arguments, refused.error.message]).toEqual([
      undefined,
      'Invalid arguments:\n- n: Call list_ids first, got 0',
    ]);
  });
}

test('a server that lists Zod 3 schemas itself is checked by that list', async ({ shared: app }) => {
  const source = `import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod/v3';
import { zodToJsonSchema } from 'zod-to-json-schema';
const server = new Server({ name: 'shop', version: '1' });
const inputSchema = zodToJsonSchema(z.object({ n: z.number(), by: z.number().default(2) }));
server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: [{ name: 'scale', inputSchema }] }));
server.setRequestHandler(CallToolRequestSchema, async ({ params: { arguments: { n, by } } }) => ({ content: [{ type: 'text', text: String(n * by) }] }));`;
  const tool = await imported(app, 'shop.ts', source);
  expect((await app.api('run', tool, { n: 4, by: 2 })).output).toBe('8');
  expect((await app.api('run', tool, { n: 'a' })).error.message).toMatch(/n: expected number/);
});

const IMAGE = { type: 'image', mimeType: 'image/gif', data: BYTES };
const AUDIO = { type: 'audio', mimeType: 'audio/mpeg', data: btoa('sound') };
const PDF = {
  type: 'resource',
  resource: { uri: 'file:///bill.pdf', mimeType: 'application/pdf', blob: btoa('%PDF') },
};
const text = (words) => ({ type: 'text', text: words });

const RESULTS = {
  FastMCP: [
    'shop.py',
    `${FASTMCP}from fastmcp.tools import ToolResult
from fastmcp.utilities.types import Audio, File, Image
@mcp.tool
def show() -> ToolResult:
    open("a.gif", "wb").write(b"GIF89a")
    files = [Image("a.gif"), Audio(data=b"sound", format="mp3"), File(data=b"%PDF", format="pdf", name="bill")]
    return ToolResult(content=["Here.", {"n": 1}, *files, File(data=b"a,b", format="csv")])`,
    [text('Here.'), text('{"n":1}'), IMAGE, AUDIO, PDF, text('file:///resource.csv\na,b')],
  ],
  'the Agents SDK': [
    'shop.py',
    `from agents import ToolOutputFileContent, ToolOutputImage, ToolOutputText, function_tool
@function_tool
def show():
    image = ToolOutputImage(image_url="data:image/gif;base64,${BYTES}", detail="low")
    return [ToolOutputText(text="Here."), image, ToolOutputFileContent(file_data="${btoa('%PDF')}", filename="bill.pdf")]`,
    [text('Here.'), IMAGE, PDF],
  ],
  'the MCP SDK, beside structured content': [
    'shop.ts',
    `${MCP}server.registerTool('show', {}, async () => ({ content: ${JSON.stringify([text('Here.'), IMAGE])}, structuredContent: { n: 1 } }));`,
    [text('Here.'), IMAGE],
  ],
  'FastMCP in TypeScript': [
    'shop.ts',
    `import { FastMCP, imageContent } from 'fastmcp';
const server = new FastMCP({ name: 'shop', version: '1.0.0' });
server.addTool({ name: 'show', execute: () => imageContent({ buffer: Buffer.from('GIF89a') }) });`,
    [IMAGE],
  ],
};

test('images, audio and files arrive as content', async ({ shared: app }) => {
  for (const [framework, [name, source, content]] of Object.entries(RESULTS)) {
    const run = await app.api('run', await imported(app, name, source), {});
    expect.soft(run.error ?? run.content, framework).toEqual(content);
    expect.soft(run.forModel, framework).not.toContain(BYTES);
  }
});
