import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';

/** Listens on a port of loopback that the system chooses. */
export async function occupyPort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { port: server.address().port, release: () => new Promise((closed) => server.close(closed)) };
}

/** Starts the built command on a free port. Gives what it printed, once it listens. */
export async function startServing(command) {
  const { port, release } = await occupyPort();
  await release();
  const child = spawn(process.execPath, [command, '--port', String(port)], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const printed = await new Promise((resolve, reject) => {
    child.stdout.setEncoding('utf8').once('data', resolve);
    child.once('exit', (code) => reject(new Error(`The command ended with ${code}.`)));
  });
  return { port, printed, url: `http://127.0.0.1:${port}/`, stop: () => child.kill() };
}
