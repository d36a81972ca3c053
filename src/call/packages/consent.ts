// A mistyped import names a stranger's package, so the first download of one that only an import implies needs a yes.

export interface DownloadRequest {
  toolName: string;
  registry: 'npm' | 'Python';
  names: string[];
}

export type MayDownload = (request: DownloadRequest, signal: AbortSignal) => Promise<boolean>;

export const ALWAYS: MayDownload = () => Promise.resolve(true);
export const NEVER: MayDownload = () => Promise.resolve(false);

let asker = NEVER;

/** Names who asks the person, for the callers that bring no answer of their own. */
export function askDownloadsWith(ask: MayDownload): void {
  asker = ask;
}

export const askPerson: MayDownload = (request, signal) => asker(request, signal);

export function notDownloaded(name: string): string {
  return `The package ${name} has not been downloaded. Check its spelling, then run the tool and allow the download.`;
}
