// The process that stops the workers when the server ends, even by SIGKILL. A tool in an endless loop cannot do that itself.
import { createInterface } from 'node:readline';

const running = new Set<number>();

// Each line is a process id: positive when it starts, and negative when it has ended. The pipe closes with the server.
for await (const line of createInterface({ input: process.stdin })) {
  const id = Number(line);
  if (id > 0) running.add(id);
  else running.delete(-id);
}

for (const id of running) {
  try {
    process.kill(id, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}
