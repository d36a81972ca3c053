import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

/** Listens on a port of loopback that the system chooses. */
export async function occupyPort() {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { port: server.address().port, release: () => new Promise((closed) => server.close(closed)) };
}

/** The built command at `path`, with a free port and a state folder of its own. `close` ends all that it started. */
export class Command {
  folder = mkdtempSync(join(tmpdir(), 'toolwright state '));
  #endings = [];

  static async at(path) {
    const { port, release } = await occupyPort();
    await release();
    const origin = `http://127.0.0.1:${port}`;
    return Object.assign(new Command(), { path, port, origin, url: `${origin}/` });
  }

  /** With no proxy of the machine's, so that no request leaves it. */
  get env() {
    return { PATH: process.env.PATH, XDG_STATE_HOME: this.folder };
  }

  /** Starts it with these arguments. `printed` is all of stdout and stderr so far. */
  start(args, env) {
    const child = spawn(process.execPath, [this.path, ...args], { env: { ...this.env, ...env } });
    const started = {
      child,
      printed: '',
      ended: once(child, 'close').then(([status]) => status),
      type: (line) => child.stdin.write(`${line}\n`),
      stop: (signal) => (child.kill(signal), started.ended),
    };
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (text) => (started.printed += text));
    this.#endings.push(started.stop);
    return started;
  }

  async run(...args) {
    const started = this.start(args);
    return { status: await started.ended, printed: started.printed };
  }

  /** Resolves once it listens. */
  async serve(args = [], env) {
    const started = this.start(['--port', String(this.port), ...args], env);
    const status = await Promise.race([once(started.child.stdout, 'data').then(() => 'up'), started.ended]);
    if (status !== 'up') throw new Error(`The command ended with ${status}. ${started.printed}`);
    return started;
  }

  /** The official client on `toolwright mcp`. `changes` counts the announcements of a changed list. */
  async client({ era = '2025', name = 'Test client', args = [], launch } = {}) {
    const onChanged = () => client.changes++;
    const client = new Client(
      { name, version: '1' },
      {
        versionNegotiation: { mode: era === '2025' ? 'legacy' : { pin: era } },
        listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged } },
      },
    );
    const usual = {
      command: process.execPath,
      args: [this.path, 'mcp', '--port', String(this.port), ...args],
      env: this.env,
    };
    this.#endings.push(() => client.close());
    await client.connect(new StdioClientTransport({ ...(launch ?? usual), stderr: 'ignore' }));
    return Object.assign(client, {
      changes: 0,
      names: async () => (await client.listTools()).tools.map((tool) => tool.name),
      text: async (tool, values = {}, _meta) =>
        (await client.callTool({ name: tool, arguments: values, _meta })).content[0].text,
    });
  }

  async close() {
    await Promise.all(this.#endings.map((end) => end()));
    rmSync(this.folder, { recursive: true, force: true });
  }
}
