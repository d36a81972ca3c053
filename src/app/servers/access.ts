import type { ServerAccess } from '../../call/mcp/access.ts';
import { hostOf, serverOf } from '../../tool/server.ts';
import type { Tool } from '../../tool/types.ts';
import type { ServerQuestions } from './questions.svelte.ts';
import { signIns } from './sign-ins.ts';

/** Who makes a call that the person has not made or approved. */
export type Asker = 'the model' | 'the table' | 'the tests';

/** A model is asked about for each call. A table or a run of tests is asked about once for as long as this is used. */
export function serverAccessFor(tool: Tool, questions: ServerQuestions, asker?: Asker): ServerAccess {
  const access: ServerAccess = {
    signIns,
    askForInput: (request, signal) => questions.ask({ kind: 'input', ...request }, signal),
  };
  const server = serverOf(tool);
  if (!asker || !server) return access;

  const question = { kind: 'confirm', asker, toolName: tool.name, host: hostOf(server) } as const;
  let forAll: ReturnType<ServerQuestions['ask']> | undefined;
  return {
    ...access,
    async confirm(values, signal) {
      const answer =
        asker === 'the model'
          ? questions.ask({ ...question, values }, signal)
          : (forAll ??= questions.ask(question, signal));
      return (await answer).action === 'accept';
    },
  };
}
