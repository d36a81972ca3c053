import * as z from 'zod/mini';
import type { Connection } from './connection.ts';
import { documentTable, type Documents } from './document-store.ts';

const procedureShape = z.object({
  id: z.string(),
  name: z.string(),
  /** With the names that its tools had when it was written. */
  text: z.string(),
  /** The tool that each of those names stood for, so that a rename needs no write here. */
  bindings: z.array(z.object({ name: z.string(), toolId: z.string() })),
});

/** Instructions for a model, in which `/use @tool` gives it a tool. */
export type Procedure = z.infer<typeof procedureShape>;
export type ToolLink = Procedure['bindings'][number];

export function procedureTable(connection: Connection): Documents<Procedure> {
  const isValid = (stored: unknown): stored is Procedure => procedureShape.safeParse(stored).success;
  return documentTable(connection, 'procedures', isValid);
}
