// The command line of the Node server.
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { parseArgs } from 'node:util';
import { host, useHost } from '../rules/host.ts';
import { runSavedTests } from '../rules/saved-tests.ts';
import { Service } from '../rules/service.ts';
import { nodeHost } from './host.ts';
import { serveHttp } from './http.ts';
import { MAX_MESSAGE_BYTES, mcpServer } from './mcp.ts';

const USAGE = `node server.js                    Serve the tools over stdio.
node server.js --http [--port N]  Serve them at http://127.0.0.1:8000/mcp.
node server.js --test [TOOL...]   Run their saved tests.`;

async function main(): Promise<void> {
  const flag = { type: 'boolean', default: false } as const;
  const { values, positionals } = parseArgs({
    options: { http: flag, test: flag, help: flag, port: { type: 'string' } },
    allowPositionals: true,
  });
  const { port = '8000' } = values;
  if (values.help) return console.log(USAGE);
  if ((positionals.length > 0 && !values.test) || (values.port && !values.http))
    throw new Error(`Usage:\n${USAGE}`);
  if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new Error('The port must be a number up to 65535.');

  useHost(nodeHost(values.test));
  if (values.test) exit((await runSavedTests(positionals, console.log)) ? 0 : 1);
  else await serve(values.http ? Number(port) : undefined);
}

async function serve(port: number | undefined): Promise<void> {
  const service = await Service.open();
  const factory = (): ReturnType<typeof mcpServer> => mcpServer(service);
  if (port !== undefined) return host.log(`Serving at ${await serveHttp(factory, port)}`);

  const transport = new StdioServerTransport(process.stdin, process.stdout, {
    maxBufferSize: MAX_MESSAGE_BYTES,
  });
  serveStdio(factory, { transport, onerror: ({ message }) => host.log(message) });
  process.stdin.once('close', () => exit(0));
}

/** Idle workers would keep the process alive. */
function exit(code: number): void {
  process.stdout.write('', () => process.exit(code));
}

// By way of `exit`, which stops the tools that are running.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(1));

main().catch((error: unknown) => {
  console.error((error as Error).message);
  exit(2);
});
