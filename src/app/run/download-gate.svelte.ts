import type { DownloadRequest, MayDownload } from '../../call/packages/consent.ts';

export interface DownloadQuestion extends DownloadRequest {
  answer: (mayDownload: boolean) => void;
}

/** Asks the person before a package that only an import implies is first downloaded. */
export class DownloadGate {
  /** Packages are gathered for one tool at a time, so there is never a second. */
  question = $state.raw<DownloadQuestion>();
  readonly #refused = new Set<string>();

  readonly ask: MayDownload = (request, signal) => {
    if (signal.aborted || request.names.every((name) => this.#refused.has(name)))
      return Promise.resolve(false);
    return new Promise((resolve) => {
      const question: DownloadQuestion = {
        ...request,
        answer: (mayDownload) => {
          if (this.question !== question) return;
          this.question = undefined;
          if (!mayDownload && !signal.aborted) this.#refuse(request.names);
          resolve(mayDownload);
        },
      };
      signal.addEventListener('abort', () => question.answer(false));
      this.question = question;
    });
  };

  /** A no holds for the work under way, such as the other rows of a table, and until the person next does something. */
  #refuse(names: string[]): void {
    for (const name of names) this.#refused.add(name);
    for (const type of ['pointerdown', 'keydown'])
      addEventListener(type, () => this.#refused.clear(), { once: true, capture: true });
  }
}
