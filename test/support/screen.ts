import { expect } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { Direct } from './direct.ts';
import { clearStorage, startApp, stopApp } from './lifecycle.ts';

/** The app in one tab, driven by what a person sees. */
export class Screen {
  constructor(page) {
    this.page = page;
    this.direct = new Direct(page);
    this.name = page.getByLabel('Tool name');
    this.description = page.getByRole('region', { name: 'Tool' }).getByLabel('Description').first();
    this.list = page.getByRole('navigation', { name: 'Tools' });
    this.tryIt = page.getByRole('region', { name: 'Try it' });
    this.answer = page.getByRole('region', { name: 'Answer' });
    this.dialog = page.getByRole('dialog');
  }

  static async open(page, url) {
    await page.goto(url);
    await page.getByRole('main').getByRole('button').first().waitFor();
    return new Screen(page);
  }

  /** In a page where the app has been stopped. */
  static async start(page, url = page.url().split('#')[0]) {
    await startApp(page, url);
    await page.getByRole('main').getByRole('button').first().waitFor();
    return new Screen(page);
  }

  /** A later visit, once all is saved. Unlike a reload, it keeps the workers. */
  async reopen() {
    await this.safeToClose();
    expect(await stopApp(this.page)).toEqual({ isAtRest: true });
    await Screen.start(this.page, this.page.url());
  }

  /** A first visit, as in another person's browser. */
  async startAfresh() {
    expect(await stopApp(this.page)).toEqual({ isAtRest: true });
    await clearStorage(this.page);
    return Screen.start(this.page);
  }

  /** For code that leaves nothing behind in the page. After `page.evaluate` the tab is not used again. */
  inPage(code, argument) {
    return this.page.mainFrame().evaluate(code, argument);
  }

  /** `toolwright.read`, on a file with this text or these bytes. */
  read(name, content) {
    return this.inPage(
      ([fileName, bytes]) => window.toolwright.read(new File([bytes], fileName)),
      [name, new Uint8Array(Buffer.from(content))],
    );
  }

  /** Calls `window.toolwright`. Values cross as JSON text, which keeps keys such as `__proto__`. */
  async api(method, ...values) {
    const text = await this.inPage(
      async ([name, json]) => JSON.stringify((await window.toolwright[name](...JSON.parse(json))) ?? null),
      [method, JSON.stringify(values)],
    );
    return JSON.parse(text);
  }

  async stored(name) {
    return (await this.api('list')).find((tool) => tool.name === name);
  }

  /** Saves a tool and opens it. */
  async load(tool) {
    await this.api('save', [tool]);
    await this.openTool(tool.name);
  }

  async openTool(name) {
    await this.list.getByText(name, { exact: true }).click();
    await expect(this.name).toHaveValue(name);
  }

  button(name, within = this.page) {
    return within.getByRole('button', { name, exact: true });
  }

  tab(name) {
    return this.page.getByRole('tab', { name: new RegExp(`^${name}`) });
  }

  editor(label = 'Code') {
    return this.page.getByRole('textbox', { name: label, exact: true });
  }

  field(name) {
    return this.tryIt.getByLabel(name, { exact: true });
  }

  async choose(menu, item) {
    await this.button(menu).click();
    await this.page.getByRole('menuitem', { name: item }).click();
  }

  async create(language, name) {
    await this.choose('New tool', `${language} tool`);
    await expect(this.name).toBeFocused();
    await this.page.keyboard.type(name);
  }

  async setText(text, label) {
    await this.editor(label).press('ControlOrMeta+a');
    await this.page.keyboard.insertText(text);
  }

  async paste(locator, text) {
    await locator.evaluate((element, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', pasted);
      element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  async addRow(name, type, within = this.page, kind = 'input') {
    await this.button(`Add ${kind}`, within).last().click();
    await this.page.keyboard.type(name);
    const row = within.getByRole('group', {
      name: new RegExp(`^${kind} \\$?${name.replace('$', '')}$`, 'i'),
    });
    await row.getByLabel('Type', { exact: true }).first().selectOption({ label: type });
    return row;
  }

  /** Presses Run, and waits for an answer that is not the last one. */
  async run() {
    const outcome = this.answer.getByRole('status').first().locator('strong');
    // Counting does not wait, and the screen may still be on its way.
    await this.button('Run').waitFor();
    const before = (await outcome.count()) > 0 ? await outcome.elementHandle() : undefined;
    await this.button('Run').click();
    await before?.waitForElementState('hidden');
    await outcome.waitFor({ timeout: 90_000 });
  }

  /** Runs, and gives exactly what a model would be sent. */
  async runForModel() {
    await this.run();
    await this.tab('Model sees').click();
    return this.answer.locator('pre').textContent();
  }

  async goTo(screen) {
    // At phone width the links are hidden once one is chosen.
    const link = this.page
      .getByRole('navigation', { name: 'Screens', includeHidden: true })
      .getByRole('link', { name: screen, includeHidden: true });
    await link.click();
    await expect(link).toHaveAttribute('aria-current', 'page');
  }

  /** Ticks everything that the open dialog asks for. */
  async checkAll() {
    const boxes = this.dialog.getByRole('checkbox');
    await boxes.first().waitFor();
    for (const box of await boxes.all()) await box.check();
  }

  /** Adds an item to a list such as the outputs, and fills its fields by label. */
  async addItem(noun, fields) {
    await this.button(`Add ${noun}`).click();
    const item = this.page.getByRole('group', { name: new RegExp(`^${noun} \\d+$`) }).last();
    await this.fill(item, fields);
    return item;
  }

  async fill(within, fields) {
    for (const [label, value] of Object.entries(fields)) {
      const field = within.getByLabel(label, { exact: true }).first();
      if (typeof value === 'boolean') await field.setChecked(value);
      else if (await field.evaluate((element) => element.tagName === 'SELECT'))
        await field.selectOption(value);
      else await field.fill(value);
    }
  }

  /** `texts` has the labels Metadata and Context. */
  async setConversation(texts) {
    const summary = this.page.getByText('Metadata and context');
    await summary.waitFor();
    if (await this.field('Metadata').isHidden()) await summary.click();
    await this.fill(this.tryIt, texts);
  }

  async pasteEnv(text, namespace = 'Default') {
    await this.goTo('Environment');
    await this.page.getByLabel('Namespace', { exact: true }).fill(namespace);
    await this.page.getByText('Paste a .env file').click();
    await this.page.getByLabel('Text of the .env file').fill(text);
    await this.page.getByRole('button', { name: /^Add \d+ variable/ }).click();
    await this.goTo('Tools');
    // The app then names the open tool in the address, which would undo a test's next `goto`.
    await expect(this.page).toHaveURL(/#\/tools\//);
  }

  async publish(number = 1) {
    await this.button('Publish').first().click();
    await this.button(`Publish version ${number}`).click();
    await expect(this.page.getByText(`Published v${number}`)).toBeVisible();
  }

  /** A tool of the person's own, with no inputs. */
  async write(name, source, language = 'JavaScript') {
    await this.create(language, name);
    await this.setText(source);
    await this.tab('Inputs').click();
    await this.button('Remove input').click();
  }

  async createFile(path, text) {
    await this.goTo('Files');
    await this.button('New file').click();
    await this.dialog.getByLabel('Path').fill(path);
    await this.button('Create', this.dialog).click();
    await this.setText(text, `Contents of ${path}`);
  }

  async saved() {
    await expect(this.page.locator('[data-save]')).toHaveAttribute('data-save', 'saved');
  }

  /** Whether the browser would ask before closing the tab. */
  asksBeforeClosing() {
    return this.inPage(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  }

  async safeToClose() {
    await expect.poll(() => this.asksBeforeClosing()).toBe(false);
  }

  /** Playwright would answer "Leave" if the browser asked, and so drop a write that is under way. */
  async reloadWhenSafe() {
    await this.safeToClose();
    await this.page.reload();
  }

  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
    return { name: download.suggestedFilename(), text: await readFile(await download.path(), 'utf8') };
  }

  /** Opens the Export dialog, by default for the open tool, and downloads what it offers. */
  async export(open = () => this.button('Export').click()) {
    await open();
    return this.download(() => this.button('Download', this.dialog).click());
  }

  async pickFiles(...files) {
    await this.button('Import').first().click();
    const [chooser] = await Promise.all([
      this.page.waitForEvent('filechooser'),
      this.button('Choose files').click(),
    ]);
    await chooser.setFiles(
      files.map(({ name, text }) => ({ name, mimeType: 'application/json', buffer: Buffer.from(text) })),
    );
  }
}
