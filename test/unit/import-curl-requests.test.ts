import { expect, test } from 'vitest';
import { COMMANDS, understood } from '../support/curl-commands.ts';
import { errorFor, onlyTool, requestOf } from './imported.ts';

for (const { words, expected, values } of COMMANDS) {
  test(`curl ${words}`, async () => {
    const { tool } = await onlyTool(`curl -sS ${words.replace('URL', 'https://a.test')}`);
    expect(errorFor(tool, values)).toBeUndefined();
    expect(understood(await requestOf(tool, values))).toEqual(expected);
  });
}
