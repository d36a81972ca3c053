import type * as Zod from 'zod';
import { provideZod } from '../../../runtime/javascript/modules.ts';
import type { Send } from '../protocol.ts';

/** Evaluates Zod with the two web APIs that its string formats use, which QuickJS lacks. */
export type ZodLoader = (URL: unknown, atob: (text: string) => string) => typeof Zod;

export function loadZod(load: ZodLoader, send: Send): void {
  function ask(type: 'parse-url' | 'decode-base64', text: string): unknown {
    const answer = send({ type, text });
    if (answer === null) throw new TypeError(`Invalid input: ${text}`);
    return answer;
  }
  function URL(text: string): unknown {
    return ask('parse-url', text);
  }

  const zod = load(URL, (text) => ask('decode-base64', text) as string);
  // Each run parses once, which does not repay compiling a parser.
  zod.config({ jitless: true });
  provideZod(zod);
}
