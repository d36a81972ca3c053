// Which of the page's changes may be written to the folder.
import { redactorFor, type MakeRedactor } from '../redaction/download.ts';
import { inputRedactor } from '../redaction/scanner.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { credentialsIn, linesAdded } from './checks.ts';
import { fingerprintOf, issueOf, type Issue } from './issues.ts';
import { hashOf, type ItemStep } from './items.ts';
import { keyOf, type Pass } from './pass.ts';

const MOST_FINDINGS_SHOWN = 3;
const ADVICE = 'Enter it on the Environment screen, and read it from env.';

/** The steps that may be written. Each that holds a credential becomes an issue of the pass instead. */
export async function clearedWrites(
  workspace: Workspace,
  pass: Pass,
  allowed?: Set<string>,
): Promise<ItemStep<'push'>[]> {
  // The folder is trusted, by this page and by the programs that work in it, so a stranger's code must not get there.
  const writes = pass.stepsTo('push').filter(({ page }) => !page.importedFrom);
  if (writes.length === 0) return [];
  const check = credentialCheck(workspace.data.secretsFor([]), await redactorFor(workspace), pass.heldLines);
  const cleared: ItemStep<'push'>[] = [];
  for (const step of writes) {
    const issue = check(step);
    if (issue && (issue.kind === 'secret' || !allowed?.has(fingerprintOf(step)))) pass.issues.push(issue);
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
): (step: ItemStep<'push'>) => Issue | undefined {
  const hide = inputRedactor(secrets);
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
    const held = heldLines.get(key);
    const mayStillHold = held && (lacksValues || lines.some((line) => held.includes(hashOf(line))));
    if (found.length === 0 && !mayStillHold) return undefined;
    return issueOf(
      'credential',
      step,
      `${places || 'It held the value of a secret, and may still.'} ${ADVICE}`,
    );
  };
}
