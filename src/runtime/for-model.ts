import { textOrJson } from '../schema/json.ts';
import type { Json } from '../schema/types.ts';
import type { RunError } from '../tool/types.ts';

export function outputForModel(output: Json): string {
  return textOrJson(output);
}

export function errorForModel({ kind, message }: RunError): string {
  return kind === 'arguments'
    ? `${message}\nCorrect this and call the tool again.`
    : `Tool execution error: ${message}`;
}
