// A project's suites and procedures as the files in which they travel with it.
import type { Suite } from '../../agent/evaluation/suite.ts';
import { readSuite, suiteText } from '../../agent/evaluation/suite-file.ts';
import { PROCEDURE_ENDING, SUITE_ENDING, stemOf } from '../../formats/project/layout.ts';
import { inBulk, type Connection } from '../../storage/connection.ts';
import { suiteTable, type StoredSuite } from '../../storage/evaluations.ts';
import { procedureTable, type Procedure } from '../../storage/procedures.ts';
import { newId } from '../../storage/records.ts';
import { freeName } from '../../tool/name.ts';
import { Library } from '../library.svelte.ts';
import { bindingsFor, withCurrentNames } from '../procedures/mentions.ts';
import type { Redactor } from '../redaction/redactor.ts';
import { redactSuite } from '../redaction/suite.ts';
import { relinked } from '../suite-links.ts';
import type { Workspace } from '../workspace.svelte.ts';
import type { ProjectStorage } from './project-storage.ts';

export const FIRST_PLAN: StoredSuite['plan'] = { modelIds: [], versions: 'draft', repeats: 3 };

export interface Documents {
  suites: StoredSuite[];
  procedures: Procedure[];
}

/** With the names that their tools have now. */
export function readDocuments({ connection, library, queue }: Workspace): Promise<Documents> {
  return queue.read(async () => ({
    suites: (await suiteTable(connection).read()).map((suite) => relinked(suite, library)),
    procedures: (await procedureTable(connection).read()).map((procedure) => ({
      ...procedure,
      text: withCurrentNames(procedure.text, library, procedure.bindings),
    })),
  }));
}

/** Their texts, by file name. A suite whose cases are not valid yet is named in `problems` and left out. */
export function documentFiles(
  { suites, procedures }: Documents,
  redactor: Redactor,
): { documents: Record<string, string>; problems: string[] } {
  const [files, problems] = [new Map<string, string>(), [] as string[]];
  const taken = new Set<string>();
  function add(name: string, ending: string, text: string): void {
    const stem = freeName(stemOf(name), (other) => taken.has(`${other}${ending}`.toLowerCase()));
    taken.add(`${stem}${ending}`.toLowerCase());
    files.set(stem + ending, text);
  }
  for (const { name, text } of procedures)
    add(name, PROCEDURE_ENDING, redactor.data(text, `Procedure ${name}`, 'definition'));
  for (const suite of suites) {
    try {
      const redact = (text: string, place: string): string =>
        redactor.data(text, `${suite.name}, ${place}`, 'input');
      add(suite.name, SUITE_ENDING, suiteText({ ...suite, ...redactSuite(suite, redact) }));
    } catch (error) {
      problems.push(`The suite ${suite.name} is left out. ${(error as Error).message}`);
    }
  }
  return { documents: Object.fromEntries(files), problems };
}

/** Adds those that the project does not have already. Gives what kept any from being read. */
export async function addDocuments(
  { connection, store }: Pick<ProjectStorage, 'connection' | 'store'>,
  files: Record<string, string> = {},
): Promise<string[]> {
  if (Object.keys(files).length === 0) return [];
  const library = new Library();
  library.apply({ written: await store.summaries(), deleted: [] });
  const known = {
    suites: await suiteTable(connection).read(),
    procedures: await procedureTable(connection).read(),
  };
  const added: Documents = { suites: [], procedures: [] };
  const problems: string[] = [];

  for (const [fileName, text] of Object.entries(files)) {
    if (fileName.endsWith(PROCEDURE_ENDING)) {
      const name = fileName.slice(0, -PROCEDURE_ENDING.length);
      if (!known.procedures.some((other) => other.text === text))
        added.procedures.push({ id: newId(), name, text, bindings: bindingsFor(text, library) });
      continue;
    }
    const read = await readSuite(new File([text], fileName));
    if (!read.ok) problems.push(`${fileName} was left out. ${read.error}`);
    else if (!known.suites.some((other) => isSameSuite(other, read.value))) {
      added.suites.push(relinked({ ...read.value, id: newId(), links: [], plan: FIRST_PLAN }, library));
    }
  }
  await putDocuments(connection, added);
  return problems;
}

function isSameSuite(first: Suite, second: Suite): boolean {
  try {
    return suiteText(first) === suiteText(second);
  } catch {
    return false;
  }
}

async function putDocuments(connection: Connection, { suites, procedures }: Documents): Promise<void> {
  await connection.write(['suites', 'procedures'], (transaction) => {
    for (const suite of suites) inBulk(transaction.objectStore('suites').put(suite));
    for (const procedure of procedures) inBulk(transaction.objectStore('procedures').put(procedure));
    return Promise.resolve();
  });
}
