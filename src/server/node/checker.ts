// The process that validates and compiles. Either can hang on a bad pattern or odd code, and is then stopped.
import { readyValidator } from '../../sandbox/validator/validate.ts';
import type { Result } from '../../schema/types.ts';
import { compileModules } from '../../source/javascript/compile-module.ts';
import { compile } from '../../source/javascript/compile.ts';
import { SourceError } from '../../source/javascript/parse.ts';
import type { SourceUnit } from '../../source/javascript/source-unit.ts';
import type { Program } from '../../tool/program.ts';
import type { RunError } from '../../tool/types.ts';
import type { CheckerJob, LinkedProgram } from '../core/engines.ts';
import { receive, send } from './channel.ts';

function compiled(
  unit: SourceUnit,
  sources: [string, string][],
): Result<Program & Pick<LinkedProgram, 'modules'>, RunError> {
  try {
    const modules = compileModules(sources).map(
      (module, index) => [sources[index]?.[0] ?? '', module] as const,
    );
    return { ok: true, value: { ...compile(unit), modules: Object.fromEntries(modules) } };
  } catch (error) {
    const line = error instanceof SourceError ? error.line : undefined;
    return {
      ok: false,
      error: { kind: 'syntax', message: `SyntaxError: ${(error as Error).message}`, line },
    };
  }
}

const validate = readyValidator();
// It needs nothing of its setup.
receive();
send({ type: 'ready' });
for (;;) {
  const { id, job } = receive() as { id: number; job: CheckerJob };
  send({ type: 'result', id, result: 'compile' in job ? compiled(job.compile, job.modules) : validate(job) });
}
