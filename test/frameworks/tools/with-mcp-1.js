import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';
import { SHOP } from './shop.js';

const server = new McpServer({ name: 'shop', version: '1.0.0' });
const reply = (value) => ({ content: [{ type: 'text', text: JSON.stringify(value) }] });
let vat = 0;

for (const [name, { description, schema, run }] of Object.entries(SHOP))
  server.registerTool(name, { description, inputSchema: schema }, async (input) => reply(await run(input)));

server.registerTool(
  'pay',
  {
    description: 'Takes a payment.',
    inputSchema: { net: z.number() },
    outputSchema: { total: z.number() },
    annotations: { destructiveHint: true },
  },
  ({ net }) => {
    if (net < 0) return { ...reply('It is negative.'), isError: true };
    const structuredContent = { total: net * (1 + vat / 100) || 'nothing' };
    return { ...reply(structuredContent), structuredContent, _meta: { cost: 7 } };
  },
);

async function main() {
  vat = await Promise.resolve(25);
  await server.connect(new StdioServerTransport());
}

main().catch(console.error);
