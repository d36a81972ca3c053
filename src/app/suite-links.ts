import { expectedCalls, withExpectedCalls, type Case } from '../agent/evaluation/suite.ts';
import type { StoredSuite } from '../storage/evaluations.ts';
import type { Library } from './library.svelte.ts';

/** The suite with its tools under the names that they have now. A tool that is gone is looked for by its name. */
export function relinked(suite: StoredSuite, library: Pick<Library, 'find' | 'idNamed'>): StoredSuite {
  const ids = new Map(suite.links);
  const nameNow = (name: string): string => library.find(ids.get(name))?.name ?? name;
  const tools = [...new Set(suite.tools.map(nameNow))];
  const renamed = (item: Case): Case =>
    withExpectedCalls(
      item,
      expectedCalls(item).map((call) => ({ ...call, tool: nameNow(call.tool) })),
    );
  const isRenamed = suite.tools.some((name) => nameNow(name) !== name);
  return {
    ...suite,
    tools,
    cases: isRenamed ? suite.cases.map(renamed) : suite.cases,
    links: tools.flatMap((name): StoredSuite['links'] => {
      const id = library.idNamed(name);
      return id === undefined ? [] : [[name, id]];
    }),
  };
}
