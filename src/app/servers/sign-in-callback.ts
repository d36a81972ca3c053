// The window in which a person signs in comes back to the site, and hands the answer to the tab that opened it.
import { SITE_NAME } from '../../storage/names.ts';

/** A sign-in page may cut the link to its opener, so the two speak through a channel. */
const CHANNEL = `${SITE_NAME}:sign-in`;

export function redirectUrl(): string {
  return new URL('.', location.href).href;
}

/** For the window that has come back. */
export function handOverAnswer(): void {
  new BroadcastChannel(CHANNEL).postMessage(location.search);
  // The code should not stay in the history.
  history.replaceState(null, '', location.pathname);
  document.body.textContent = 'You can close this window, and go back to Toolwright.';
  window.close();
}

export function answerWith(state: string, signal: AbortSignal): Promise<URLSearchParams> {
  const channel = new BroadcastChannel(CHANNEL);
  return new Promise<URLSearchParams>((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason as Error));
    channel.addEventListener('message', ({ data }) => {
      const answer = new URLSearchParams(String(data));
      if (answer.get('state') === state) resolve(answer);
    });
  }).finally(() => channel.close());
}
