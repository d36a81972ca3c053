import { textOrJson } from '../schema/json.ts';
import type { Json } from '../schema/types.ts';
import type { RunError } from '../tool/types.ts';

export function outputForModel(output: Json): string {
  return textOrJson(output);
}

export function errorForModel(error: RunError): string {
  const { kind, message } = withMask(error);
  return kind === 'arguments'
    ? `${message}\nCorrect this and call the tool again.`
    : `Tool execution error: ${message}`;
}

/** The error as others than the tool's author may see it: with no stack. A limit that was reached is no secret of the code's. */
export function withMask({ masked, stack: _stack, causes: _causes, ...error }: RunError): RunError {
  return masked !== undefined && error.kind === 'exception' ? { ...error, message: masked } : error;
}
