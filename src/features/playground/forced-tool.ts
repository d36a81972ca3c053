import type { ChatCall, ChatStep } from '../../storage/chats.ts';

/** Of the tools that a prompt asks for with `/use`, the one that the model must call after these steps. */
export function forcedToolId(asked: string[], steps: ChatStep[]): string | undefined {
  // The model must be free to correct a call before it goes on to the next tool.
  if (steps.at(-1)?.calls.some(hasFailed)) return undefined;
  // Each is insisted on once at most, since some servers take no notice.
  const done = steps.flatMap((step) => [step.forcedToolId, ...step.calls.map(({ toolId }) => toolId)]);
  return asked.find((id) => !done.includes(id));
}

function hasFailed({ run, failedItems = 0 }: ChatCall): boolean {
  return failedItems > 0 || (run?.error !== undefined && run.error.kind !== 'cancelled');
}
