import { serve } from '../sandbox/workers/serve.ts';
import type { Result } from '../schema/types.ts';
import { compileModules } from '../source/javascript/compile-module.ts';
import { compile } from '../source/javascript/compile.ts';
import { SourceError } from '../source/javascript/parse.ts';
import type { RunError } from '../tool/types.ts';
import type { SourceJob } from './compiler.ts';

serve<SourceJob>(() => async (job): Promise<Result<unknown, RunError>> => {
  if ('analyze' in job) {
    const analysis = (await import('../source/parameters/analyze.ts')).analyzeSource(
      job.analyze,
      job.choices,
    );
    return analysis.ok ? analysis : { ok: false, error: { kind: 'syntax', ...analysis.error } };
  }
  if ('compileModules' in job) return { ok: true, value: compileModules(job.compileModules) };
  try {
    if ('survey' in job)
      return { ok: true, value: (await import('../source/survey/survey.ts')).survey(job.survey) };
    return { ok: true, value: compile(job.compile) };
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
