import { fileURLToPath } from 'node:url';
import { Command } from './command.ts';
import { expect, test as base } from './fixtures.ts';
import { Screen } from './screen.ts';

export const BUILT_COMMAND = fileURLToPath(new URL('../../bin/toolwright.js', import.meta.url));

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  command: async ({}, use) => {
    const command = await Command.at(BUILT_COMMAND);
    await use(command);
    await command.close();
  },

  /** Opens the page that the command serves, in a profile of its own. */
  openServed: ({ command, ownProfile }, use) =>
    use((hash = '') => Screen.open(ownProfile, command.url + hash)),
});

/** On the project's Live server tab, where it leaves the app. */
export async function turnLiveServerOn(app, versions = 'Drafts') {
  await app.inPage(() => (location.hash = '#/project/live'));
  await app.button(versions).click();
  await app.page.getByRole('switch', { name: "Serve this project's tools" }).check();
  await expect(app.page.getByText('Serving', { exact: true })).toBeVisible();
}
