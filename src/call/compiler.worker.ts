import { serve } from '../sandbox/workers/serve.ts';
import { compile, type SourceUnit } from '../source/javascript/compile.ts';
import { SourceError } from '../source/javascript/parse.ts';
import type { Program } from '../tool/program.ts';
import type { Attempt } from '../tool/types.ts';

serve<SourceUnit>(() => (unit): Attempt<Program> => {
  try {
    return { ok: true, value: compile(unit) };
  } catch (error) {
    if (error instanceof RangeError) {
      return { ok: false, error: { kind: 'syntax', message: 'The code is nested too deeply to be read.' } };
    }
    if (!(error instanceof SourceError)) throw error;
    return {
      ok: false,
      error: { kind: 'syntax', message: `SyntaxError: ${error.message}`, line: error.line },
    };
  }
});
