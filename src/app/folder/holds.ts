// Which of the page's changes may be written to the folder.
import type { Json } from '../../schema/types.ts';
import type { StoredVariable } from '../../storage/types.ts';
import { listOf } from '../notices.svelte.ts';
import { modelKeys, secretsRedactorFor, storedTools, type MakeRedactor } from '../redaction/download.ts';
import { fragmentsOf } from '../redaction/fragments.ts';
import { inputRedactor } from '../redaction/scanner.ts';
import { valuesIn } from '../redaction/test-values.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { credentialsIn, linesAdded } from './checks.ts';
import { fingerprintOf, issueOf, type Issue } from './issues.ts';
import { draftFrom, hashOf, keyOf, shownText, type Item, type ItemStep, type PageItem } from './items.ts';
import type { Pass } from './pass.ts';

type Write = ItemStep<'push'>;

const MOST_FINDINGS_SHOWN = 3;
/** More than this was not typed, and would be slow to search for fragments. */
const MOST_TYPED_LENGTH = 100_000;
const ADVICE = 'Keep it on the Environment screen, and read it from env.';

/** The steps that may be written. Each that holds a credential or a variable's value becomes an issue of the pass instead. */
export async function clearedWrites(
  workspace: Workspace,
  pass: Pass,
  allowed?: Set<string>,
): Promise<Write[]> {
  for (const { page } of pass.stepsTo('agree')) release(pass, page);
  // The folder is trusted, by this page and by the programs that work in it, so a stranger's code must not get there.
  const writes = pass.stepsTo('push').filter(({ page }) => !page.importedFrom);
  if (writes.length === 0) return [];
  const { data } = workspace;
  const keys = modelKeys(workspace).map(({ name, value }): [string, string] => [name, value]);
  const secrets = [...(await data.secretsFor([])), ...keys];
  const makeRedactor = await secretsRedactorFor(workspace, await storedTools(workspace));
  const checkCredentials = credentialCheck(secrets, makeRedactor, pass.heldLines);
  const checkVariables = variableCheck(data.variables, pass);
  const cleared: Write[] = [];
  for (const step of writes) {
    const issues = [checkCredentials(step), checkVariables(step)].filter((issue) => issue !== undefined);
    const [first] = issues;
    if (first && (first.kind === 'secret' || !allowed?.has(fingerprintOf(step))))
      pass.issues.push({ ...first, text: issues.map(({ text }) => text).join(' ') });
    else {
      release(pass, step.page);
      cleared.push(step);
    }
  }
  return cleared;
}

function release({ heldLines }: Pass, item: PageItem): void {
  heldLines.delete(keyOf(item));
  heldLines.delete(variablesKeyOf(item));
}

function variablesKeyOf(item: PageItem): string {
  return `variables of ${keyOf(item)}`;
}

/** The check notes in `heldLines` where it met a secret, and which it knew, since a later one may not know their values. */
function credentialCheck(
  secrets: [name: string, value: string][],
  makeRedactor: MakeRedactor,
  heldLines: Map<string, string[]>,
): (step: Write) => Issue | undefined {
  const [hide, fragments] = [inputRedactor(secrets), fragmentsOf(secrets)];
  const namesOf = (haveValues: boolean): string[] =>
    secrets.flatMap(([name, value]) => ((value !== '') === haveValues ? hashOf({ name }) : []));
  const [known, lacking] = [namesOf(true), namesOf(false)];
  return (step) => {
    const [found, lines, key] = [credentialsIn(step, makeRedactor), linesAdded(step), keyOf(step.page)];
    const places = found
      .map(({ what, place }) => `${what} is in ${place}.`)
      .slice(0, MOST_FINDINGS_SHOWN)
      .join(' ');
    const hashes = new Set(lines.map(hashOf));
    // A held line may have come from another item, by a rename or a copy.
    const held = [...heldLines].flatMap(([item, noted]) =>
      item === key || noted.some((hash) => hashes.has(hash)) ? noted : [],
    );
    function hold(more: string[]): void {
      heldLines.set(key, [...new Set([...held, ...known, ...more.map(hashOf)])]);
    }

    const withSecret = lines.filter((line) => hide(line) !== line);
    if (withSecret.length > 0 || found.some(({ isKnown }) => isKnown)) {
      hold(withSecret);
      return issueOf('secret', step, `${places || 'It holds the value of a secret.'} ${ADVICE}`);
    }
    const [name, fragment] = newFragment(step, lines, fragments) ?? [];
    const mayStillHold = held.some((hash) => lacking.includes(hash) || (!fragment && hashes.has(hash)));
    if (fragment) hold(lines.filter((line) => line.includes(fragment)));
    else if (mayStillHold) heldLines.set(key, [...new Set(held)]);
    const reasons = [
      mayStillHold && 'It held the value of a secret, and may still.',
      fragment && `It holds a part of the secret ${name}.`,
      places,
    ].filter(Boolean);
    return reasons.length > 0 ? issueOf('private', step, `${reasons.join(' ')} ${ADVICE}`) : undefined;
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

/** A value that any test in the folder has already is not asked about. One that was held stays so if its variable changes. */
function variableCheck(variables: StoredVariable[], pass: Pass): (step: Write) => Issue | undefined {
  const written = new Set(pass.folder.items.flatMap(valuesInTests).map(hashOf));
  const current = variables.map(({ name, value }) => hashOf([name, value]));
  return (step) => {
    const key = variablesKeyOf(step.page);
    const own = new Set([...current, ...(pass.heldLines.get(key) ?? [])]);
    const held = valuesInTests(step.page).filter(
      (each) => own.has(hashOf(each)) && !written.has(hashOf(each)),
    );
    if (held.length === 0) return undefined;
    pass.heldLines.set(key, held.map(hashOf));
    const names = listOf([...new Set(held.map(([name]) => name))]);
    const issue = issueOf(
      'private',
      step,
      `A saved test holds your value of ${names}, for whoever gets the folder to read.`,
    );
    return { ...issue, place: step.folder?.path ?? issue.place };
  };
}

function valuesInTests({ kind, fields }: Item): [name: string, value: Json][] {
  if (kind !== 'tool') return [];
  const { tool } = draftFrom(fields);
  return (tool.tests ?? []).flatMap((test) => valuesIn(test, tool));
}
