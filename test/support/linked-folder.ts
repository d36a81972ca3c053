import { expect } from '@playwright/test';

/** A folder in the origin's private file system, which stands in for one that the person picks. */
export class LinkedFolder {
  #app;

  constructor(app) {
    this.#app = app;
    this.status = app.page.getByRole('region', { name: 'Linked folder' }).getByRole('status');
  }

  /** By path. `null` deletes a file. */
  set(files) {
    return this.#app.inPage(async (entries) => {
      const root = await (
        await navigator.storage.getDirectory()
      ).getDirectoryHandle('desk', { create: true });
      for (const [path, text] of entries) {
        const names = path.split('/');
        const name = names.pop();
        let folder = root;
        for (const each of names) folder = await folder.getDirectoryHandle(each, { create: true });
        if (text === null) await folder.removeEntry(name);
        else {
          const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
          await stream.write(text);
          await stream.close();
        }
      }
    }, Object.entries(files));
  }

  /** All at once, as far as the page can see. */
  async checkOut(files) {
    const hold = await this.#app.page.mainFrame().evaluateHandle(
      () =>
        new Promise((held) => {
          const lock = `toolwright:${new URL('.', location.href).pathname}:folder`;
          void navigator.locks.request(lock, () => new Promise((release) => held({ release })));
        }),
    );
    await this.set(files);
    await hold.evaluate(({ release }) => release());
  }

  /** Between two syncs, so that it meets no file that is being written. */
  texts() {
    return this.#app.inPage(async () => {
      const texts = {};
      async function read(folder, prefix) {
        for await (const [name, entry] of folder)
          if (entry.kind === 'file') texts[prefix + name] = await (await entry.getFile()).text();
          else await read(entry, `${prefix}${name}/`);
      }
      const root = await (await navigator.storage.getDirectory()).getDirectoryHandle('desk');
      const project = new URLSearchParams(location.search).get('project');
      const lock = `toolwright:${new URL('.', location.href).pathname}${project ? `:project:${project}` : ''}:folder`;
      await navigator.locks.request(lock, () => read(root, ''));
      return texts;
    });
  }

  async expectText(path, text) {
    await expect.poll(async () => (await this.texts())[path]).toEqual(text);
  }

  /** As when the person comes back to the tab. Resolves when that sync has ended. */
  sync() {
    return this.#app.inPage(async () => (await window[Symbol.for('toolwright.lifecycle')].opening).catchUp());
  }

  async show() {
    await this.#app.inPage(() => (location.hash = '#/project/folder'));
    await this.#app.page.getByRole('region', { name: 'Linked folder' }).waitFor();
  }

  /** Goes as far as the dialog that shows what will happen. */
  async pick(files = {}) {
    await this.set(files);
    await this.#app.inPage(() => {
      window.showDirectoryPicker = async () =>
        (await navigator.storage.getDirectory()).getDirectoryHandle('desk');
    });
    await this.show();
    await this.#app.button('Link a folder…').click();
  }

  async link(files) {
    await this.pick(files);
    await this.#app.button('Trust and link').click();
    await expect(this.status).toHaveText('Synced');
  }

  row(name) {
    return this.#app.page.getByRole('main').getByRole('listitem', { name, exact: true });
  }
}
