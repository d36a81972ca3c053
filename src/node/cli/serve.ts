import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';

/** Serves `site` to this computer alone, until the process ends. */
export async function serve(site: string, port: number): Promise<void> {
  const files = sirv(site, {
    // Looks at the disk for each request, so that installing a new version does not break a running server.
    dev: true,
    etag: true,
  });
  try {
    await once(createServer(files).listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    throw new Error(whyNotListening(error as NodeJS.ErrnoException, port), { cause: error });
  }
}

function whyNotListening({ code, message }: NodeJS.ErrnoException, port: number): string {
  if (code === 'EACCES') return `This user may not listen on port ${port}. Choose another with --port.`;
  if (code !== 'EADDRINUSE') return `Could not listen on port ${port}: ${message}`;
  return (
    `Port ${port} is in use. If Toolwright is running already, open http://localhost:${port}/\n` +
    'Otherwise stop the other program, or choose a port with --port. The browser keeps separate tools for each port.'
  );
}
