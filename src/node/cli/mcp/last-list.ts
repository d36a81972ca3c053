import { asArray, asText, isObject, sameJson } from '../../../schema/json.ts';
import { readState, writeState } from '../state-folder.ts';

/** The tools that a page last listed, which outlast the page and the process. They hold no code and no secret. */
export class LastList {
  tools: object[];
  /** Opens the project that was last served. It is saved with the next change. */
  pageUrl: string;
  readonly #file: string;
  #hadPage: boolean;

  constructor(port: number) {
    this.#file = `tools-${port}.json`;
    const { tools, hadPage, pageUrl } = readState(this.#file);
    this.tools = asArray(tools).filter(isObject);
    this.pageUrl = asText(pageUrl);
    this.#hadPage = hadPage === true;
  }

  /** The page was still open when the list was last saved. */
  get hadPage(): boolean {
    return this.#hadPage;
  }

  set hadPage(isOpen: boolean) {
    if (isOpen === this.#hadPage) return;
    this.#hadPage = isOpen;
    this.#save();
  }

  /** False if nothing changed. */
  replace(tools: object[]): boolean {
    if (sameJson(tools, this.tools)) return false;
    this.tools = tools;
    this.#save();
    return true;
  }

  #save(): void {
    try {
      writeState(this.#file, { hadPage: this.#hadPage, pageUrl: this.pageUrl, tools: this.tools });
    } catch {
      // The command said at its start that it cannot write there.
    }
  }
}
