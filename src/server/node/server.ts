// The command line of the Node server.
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { parseArgs } from 'node:util';
import { MAX_MESSAGE_BYTES } from '../../schema/limits.ts';
import { host, useHost } from '../core/host.ts';
import { runSavedTests } from '../core/saved-tests.ts';
import { ToolService } from '../core/service.ts';
import { nodeHost } from './host.ts';
import { serveHttp } from './http.ts';
import { mcpServer } from './mcp.ts';

const USAGE = `node server.js                    Serve the tools over stdio.
node server.js --http [--port N]  Serve them at http://127.0.0.1:8000/mcp.
node server.js --test [TOOL...]   Run their saved tests.

--user ID     The user of calls that name none, whose User stores are then saved.
--session ID  The session of calls that name none, whose Session stores are then saved.`;

async function main(): Promise<void> {
  const flag = { type: 'boolean', default: false } as const;
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    options: { http: flag, test: flag, help: flag, port: text, user: text, session: text },
    allowPositionals: true,
  });
  const { port = '8000', user, session } = values;
  if (values.help) return console.log(USAGE);
  if ((positionals.length > 0 && !values.test) || (values.port && !values.http))
    throw new Error(`Usage:\n${USAGE}`);
  if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new Error('The port must be a number up to 65535.');

  useHost(nodeHost(values.test));
  if (values.test) exit((await runSavedTests(positionals, console.log)) ? 0 : 1);
  else await serve(await ToolService.open({ user, session }), values.http ? Number(port) : undefined);
}

async function serve(service: ToolService, port: number | undefined): Promise<void> {
  if (port !== undefined) return host.log(`Serving at ${await serveHttp(service, port)}`);

  const transport = new StdioServerTransport(process.stdin, process.stdout, {
    maxBufferSize: MAX_MESSAGE_BYTES,
  });
  serveStdio(() => mcpServer(service, { transport: 'stdio' }), {
    transport,
    onerror: ({ message }) => host.log(message),
  });
  process.stdin.once('close', () => exit(0));
}

/** Idle workers would keep the process alive. */
function exit(code: number): void {
  process.stdout.write('', () => process.exit(code));
}

// As the first process of a container, Node would ignore these.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(1));

main().catch((error: unknown) => {
  console.error((error as Error).message);
  exit(2);
});
