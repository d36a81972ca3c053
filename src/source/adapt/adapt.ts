import { withLineFeeds } from '../line-ends.ts';
import { adaptToolObjects } from './javascript/adapt.ts';
import { limitsOfScript } from './javascript/limits.ts';
import { definitionLiterals } from './literals.ts';
import { adaptPlainCode } from './plain.ts';
import { adaptPython } from './python/adapt.ts';
import type { Adapted, AdaptJob } from './types.ts';

/** Finds the tools in code from elsewhere, and rewrites each to run here. Runs none of it. @throws SourceError */
export function adapt(job: AdaptJob): Adapted {
  const source = withLineFeeds(job.source);
  switch (job.kind) {
    case 'python':
      return adaptPython(source, job.framework, job.imports);
    case 'tool-objects':
      return adaptToolObjects(source, job.language, job.framework, job.imports);
    case 'plain':
      return adaptPlainCode({ ...job, source });
    case 'literals':
      return { tools: [], problems: [], literals: definitionLiterals(source, job.language) };
    case 'script':
      return { tools: [{ fields: { name: '', source }, notes: limitsOfScript(source) }], problems: [] };
  }
}
