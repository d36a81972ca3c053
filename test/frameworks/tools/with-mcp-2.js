import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { SHOP } from './shop.js';

serveStdio(() => {
  const server = new McpServer({ name: 'shop', version: '1.0.0' });
  for (const [name, { description, schema, run }] of Object.entries(SHOP)) {
    server.registerTool(name, { description, inputSchema: schema }, async (input) => ({
      content: [{ type: 'text', text: JSON.stringify(await run(input)) }],
    }));
  }
  return server;
});
