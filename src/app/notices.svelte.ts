export interface Notice {
  id: number;
  text: string;
  isError: boolean;
  undo?: () => unknown;
}

const SHOWN_MS = 5000;
const SHOWN_WITH_UNDO_MS = 20_000;
const MOST_LISTED = 10;

/** Short messages about what just happened. An error stays until it is dismissed, and one with Undo until its time is up. */
export class Notices {
  all = $state.raw<Notice[]>([]);
  #lastId = 0;

  tell(text: string, undo?: Notice['undo']): void {
    const id = this.#add(text, false, undo);
    setTimeout(() => this.dismiss(id), undo ? SHOWN_WITH_UNDO_MS : SHOWN_MS);
  }

  warn(text: string): void {
    this.#add(text, true);
  }

  /** For a change that Web Storage would not take. */
  warnNotStored(what: string): void {
    this.warn(`The browser's storage is blocked or full, so a reload will lose this change to ${what}.`);
  }

  /** Runs an action of the person's, and tells them if it fails. `what` follows "Could not". */
  async attempt(what: string, action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.warn(`Could not ${what}. ${causeOf(error)}`);
    }
  }

  dismiss(id: number): void {
    this.all = this.all.filter((notice) => notice.id !== id);
  }

  #add(text: string, isError: boolean, undo?: Notice['undo']): number {
    const id = ++this.#lastId;
    this.all = [
      ...this.all.filter((notice) => (notice.isError || notice.undo) && notice.text !== text),
      { id, text, isError, undo },
    ];
    return id;
  }
}

export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

export function listOf(names: string[]): string {
  const rest =
    names.length > MOST_LISTED ? [`${(names.length - MOST_LISTED).toLocaleString('en-US')} more`] : [];
  return new Intl.ListFormat('en-GB').format([...names.slice(0, MOST_LISTED), ...rest]);
}

/** An exception in words. Some of the browser's own have no message. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.name === 'QuotaExceededError' ? "The browser's storage is full." : error.message || error.name;
}
