import { format } from '@wasm-fmt/ruff_fmt/web';
import { applyEdits, lineAt } from '../document.ts';
import { LINE_WIDTH } from '../service.ts';
import { dollarEdits, unusedStandIn, withDollars } from './dollars.ts';

/** Once Ruff is loaded. Throws if the source does not parse. */
export function formatPython(source: string): string {
  const standIn = unusedStandIn(source);
  const text = applyEdits(source, dollarEdits(source, standIn));
  try {
    return withDollars(format(text, undefined, { line_width: LINE_WIDTH }), standIn);
  } catch (error) {
    const message = String(error).replace(/ at byte range (\d+)\.\.\d+/, (_, byte) => {
      const before = new TextDecoder().decode(new TextEncoder().encode(text).slice(0, Number(byte)));
      return ` (line ${lineAt(text, before.length)})`;
    });
    throw new Error(message, { cause: error });
  }
}
