import type { InputAnswer, InputRequest } from '../../call/mcp/access.ts';
import type { Json } from '../../schema/types.ts';

export type ServerRequest =
  | ({ kind: 'input' } & InputRequest)
  /** May `asker` call a tool that its server does not mark read-only? With no values, it is for many calls. */
  | { kind: 'confirm'; asker: string; toolName: string; host: string; values?: Json };

export type ServerQuestion = ServerRequest & { answer(answer: InputAnswer): void };

/** What calls to MCP servers ask the person. */
export class ServerQuestions {
  /** The first is on screen. */
  all = $state.raw<ServerQuestion[]>([]);

  ask(request: ServerRequest, signal: AbortSignal): Promise<InputAnswer> {
    return new Promise((resolve) => {
      const answer = (given: InputAnswer): void => {
        this.all = this.all.filter((other) => other !== question);
        resolve(given);
      };
      const question = { ...request, answer };
      this.all = [...this.all, question];
      signal.addEventListener('abort', () => answer({ action: 'cancel' }));
      if (signal.aborted) answer({ action: 'cancel' });
    });
  }
}
