// An MCP server as people write one by hand, with the official SDK.
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

const text = (value) => ({ content: [{ type: 'text', text: JSON.stringify(value) }] });

serveStdio(() => {
  const server = new McpServer({ name: 'by-hand', version: '1' });
  server.registerTool('twice', { inputSchema: z.object({ n: z.number() }) }, ({ n }) => text(2 * n));
  server.registerTool('about', {}, () =>
    text({ pid: process.pid, args: process.argv.slice(2), env: process.env }),
  );
  server.registerTool('crash', {}, () => {
    console.error(`Could not sign in with ${process.env.API_KEY} to ${process.argv[2]}`);
    process.exit(1);
  });
  return server;
});
