/** As in `URL.hostname`. */
export const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

/** Why the browser keeps this page from a URL on plain HTTP, if it does. */
export function mixedContentProblem({ host, hostname, protocol }: URL): string | undefined {
  const isBlocked = protocol === 'http:' && location.protocol === 'https:' && !LOOPBACK.includes(hostname);
  return isBlocked ? `A page on HTTPS may not call http://${host}. Use https:// in the URL.` : undefined;
}
