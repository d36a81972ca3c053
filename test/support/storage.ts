import 'fake-indexeddb/auto';
import { WriteQueue } from '../../src/app/store/write-queue.svelte.ts';
import { Connection } from '../../src/storage/connection.ts';
import { openDatabase } from '../../src/storage/database.ts';

export async function emptyDatabase(channel) {
  return new Connection(await openDatabase(crypto.randomUUID()), new WriteQueue(), channel);
}
