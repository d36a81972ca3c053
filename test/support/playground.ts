import { expect } from '@playwright/test';

/** The playground, driven by what a person sees. */
export class Chat {
  constructor(app) {
    this.app = app;
    this.log = app.page.getByRole('log', { name: 'Messages' });
    this.side = app.page.getByRole('region', { name: 'Setup and conversations' });
    this.lastTurn = this.log.getByRole('article').last();
  }

  static async open(app, setup = {}) {
    await app.goTo('Playground');
    const chat = new Chat(app);
    await chat.setUp(setup);
    return chat;
  }

  setUp(fields) {
    return this.app.fill(this.side, fields);
  }

  /** The cards of the last turn. */
  calls(name) {
    return this.lastTurn.getByRole('group', { name: `Call of ${name}` });
  }

  async send(text) {
    await this.app.setText(text, 'Message');
    await this.app.button('Send').click();
  }

  /** Sends, and waits until the turn has ended. */
  async ask(text) {
    await this.send(text);
    await expect(this.lastTurn).toContainText(text);
    await this.ended();
  }

  ended() {
    return this.app.button('Regenerate', this.lastTurn).waitFor();
  }
}

export async function loadApproved(app, tool) {
  await app.direct.load(tool);
  await app.tab('Access').click();
  await app.button('Review permissions').click();
  await app.checkAll();
  await app.button('Save permissions').click();
}

/** What a request in Chat Completions form offers, and the results that it carries. */
export const toolsIn = ({ body }) => (body.tools ?? []).map((tool) => tool.function.name).sort();
export const resultsIn = ({ body }) =>
  body.messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
