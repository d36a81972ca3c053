// Which of the page's changes may be written to the folder.
import type { StoredVariable } from '../../storage/types.ts';
import { listOf } from '../notices.svelte.ts';
import { modelKeys, redactorFor, type MakeRedactor } from '../redaction/download.ts';
import { fragmentsOf } from '../redaction/fragments.ts';
import { inputRedactor } from '../redaction/scanner.ts';
import { variablesIn } from '../redaction/test-values.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { credentialsIn, linesAdded } from './checks.ts';
import { fingerprintOf, issueOf, type Issue } from './issues.ts';
import { draftFrom, hashOf, shownText, type Item, type ItemStep } from './items.ts';
import { keyOf, type Pass } from './pass.ts';

type Write = ItemStep<'push'>;

const MOST_FINDINGS_SHOWN = 3;
/** More than this was not typed, and would be slow to search for fragments. */
const MOST_TYPED_LENGTH = 100_000;
const ADVICE = 'Enter it on the Environment screen, and read it from env.';

/** The steps that may be written. Each that holds a credential or a variable's value becomes an issue of the pass instead. */
export async function clearedWrites(
  workspace: Workspace,
  pass: Pass,
  allowed?: Set<string>,
): Promise<Write[]> {
  // The folder is trusted, by this page and by the programs that work in it, so a stranger's code must not get there.
  const writes = pass.stepsTo('push').filter(({ page }) => !page.importedFrom);
  if (writes.length === 0) return [];
  const { data } = workspace;
  const keys = modelKeys(workspace).map(({ name, value }): [string, string] => [name, value]);
  const secrets = [...data.secretsFor([]), ...keys];
  const checkCredentials = credentialCheck(secrets, await redactorFor(workspace), pass.heldLines);
  const checkVariables = variableCheck(data.variables, pass.folder.items);
  const cleared: Write[] = [];
  for (const step of writes) {
    const issues = [checkCredentials(step), checkVariables(step)].filter((issue) => issue !== undefined);
    const [first] = issues;
    if (first && (first.kind === 'secret' || !allowed?.has(fingerprintOf(step))))
      pass.issues.push({ ...first, text: issues.map(({ text }) => text).join(' ') });
    else {
      pass.heldLines.delete(keyOf(step.page));
      cleared.push(step);
    }
  }
  return cleared;
}

/** The check notes in `heldLines` where it met a secret, since a later one may not know its value. */
function credentialCheck(
  secrets: [name: string, value: string][],
  makeRedactor: MakeRedactor,
  heldLines: Map<string, string[]>,
): (step: Write) => Issue | undefined {
  const [hide, fragments] = [inputRedactor(secrets), fragmentsOf(secrets)];
  const lacksValues = secrets.some(([, value]) => value === '');
  return (step) => {
    const [found, lines, key] = [credentialsIn(step, makeRedactor), linesAdded(step), keyOf(step.page)];
    const places = found
      .map(({ what, place }) => `${what} is in ${place}.`)
      .slice(0, MOST_FINDINGS_SHOWN)
      .join(' ');
    const withSecret = lines.filter((line) => hide(line) !== line);
    if (withSecret.length > 0 || found.some(({ isKnown }) => isKnown)) {
      heldLines.set(key, withSecret.map(hashOf));
      return issueOf('secret', step, `${places || 'It holds the value of a secret.'} ${ADVICE}`);
    }
    const [name, fragment] = newFragment(step, lines, fragments) ?? [];
    if (fragment) {
      heldLines.set(key, lines.filter((line) => line.includes(fragment)).map(hashOf));
      return issueOf(
        'private',
        step,
        [`It holds a part of the secret ${name}.`, places, ADVICE].filter(Boolean).join(' '),
      );
    }
    const held = heldLines.get(key);
    const mayStillHold = held && (lacksValues || lines.some((line) => held.includes(hashOf(line))));
    if (found.length === 0 && !mayStillHold) return undefined;
    return issueOf('private', step, `${places || 'It held the value of a secret, and may still.'} ${ADVICE}`);
  };
}

function newFragment(
  { folder }: Write,
  lines: string[],
  fragments: [name: string, fragment: string][],
): [name: string, fragment: string] | undefined {
  const added = lines.join('\n');
  if (added.length > MOST_TYPED_LENGTH) return undefined;
  const before = folder ? shownText(folder) : '';
  return fragments.find(([, fragment]) => added.includes(fragment) && !before.includes(fragment));
}

/** A value that any test in the folder has already is not asked about again. */
function variableCheck(variables: StoredVariable[], inFolder: Item[]): (step: Write) => Issue | undefined {
  const written = new Set(inFolder.flatMap((item) => variablesInTests(item, variables)));
  const unwritten = variables.filter((variable) => !written.has(variable));
  return (step) => {
    const names = [...new Set(variablesInTests(step.page, unwritten).map(({ name }) => name))];
    if (names.length === 0) return undefined;
    const text = `A saved test holds your value of ${listOf(names)}, for whoever gets the folder to read.`;
    return issueOf('private', step, text);
  };
}

function variablesInTests({ kind, fields }: Item, variables: StoredVariable[]): StoredVariable[] {
  if (kind !== 'tool') return [];
  const { tool } = draftFrom(fields);
  return (tool.tests ?? []).flatMap((test) => variablesIn(test, tool, variables));
}
