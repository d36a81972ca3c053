import { expectCase, inEachLanguage } from '../contract/expect-case.ts';
import { expect, test } from './fixtures.ts';

/** Makes a test in the page of each case in each of its languages, or of those that `isWanted`. */
export function contract(cases, isWanted = () => true) {
  for (const spec of inEachLanguage(cases).filter(isWanted))
    test(spec.title, ({ run }) => expectCase(spec, run, expect));
}
