import type { PageFunctions } from '../../../call/network/bridge-protocol.ts';
import { unawaited, type Remote } from '../../../call/network/bridge-rpc.ts';
import { unmadeRun } from '../../../call/run-record.ts';
import { resultOf } from '../../../formats/servers/tool-call.ts';
import type { Result } from '../../../schema/types.ts';

const PING_EVERY_MS = 15_000;

/** A result and not an error of the protocol, so that the model reads it and can tell the person. */
export function failedCall(message: string): Result<object, string> {
  return { ok: true, value: resultOf(unmadeRun({ kind: 'unavailable', message }), {}) };
}

/** A tab that the browser has put to sleep keeps its socket open, and would never answer. */
export function whileAwake<Value>(page: Remote<PageFunctions>, calling: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    let hasAnswered = true;
    const timer = setInterval(() => {
      if (!hasAnswered) {
        clearInterval(timer);
        reject(
          new Error(
            'The Toolwright page does not answer. The browser may have put its tab to sleep, so open it.',
          ),
        );
      }
      hasAnswered = false;
      unawaited(page.ping().then(() => (hasAnswered = true)));
    }, PING_EVERY_MS);
    void calling.then(resolve, reject).finally(() => clearInterval(timer));
  });
}
