// For an API that refuses web pages: its request as a command, and what that command printed as a reply.
import { base64Of } from '../../schema/base64.ts';
import type { RecordedResponse } from '../../tool/types.ts';

interface Sent {
  method: string;
  url: string;
  headers: [name: string, value: string][];
  body?: Uint8Array;
}

/** curl works these out, and a compressed reply could not be pasted. */
const LEFT_TO_CURL = ['accept-encoding', 'connection', 'content-length', 'host', 'transfer-encoding'];
const HEAD = /^HTTP\/[\d.]+ (\d{3})[^\n]*((?:\n[^\s:]+:[^\n]*)*)(?:\n\n|\n?$)/;

/** For a POSIX shell. Every value is quoted, so that nothing in it is run, expanded or read as a file's name. */
export function curlCommand({ method, url, headers, body }: Sent): string {
  const verb = method.toUpperCase();
  const lines = [
    `curl -sS -i --globoff ${verb === 'HEAD' ? '--head' : `-X ${quoted(verb)}`} --url ${quoted(url)}`,
  ];
  for (const [name, value] of headers) {
    if (!LEFT_TO_CURL.includes(name.toLowerCase()) && /^[\w!#$%&'*+.^`|~-]+$/.test(name))
      lines.push(`-H ${quoted(value ? `${name}: ${value}` : `${name};`)}`);
  }
  if (!body?.length) return lines.join(' \\\n  ');

  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(body);
  if (!/[^\P{Cc}\n]|\uFFFD/u.test(text)) return [...lines, `--data-raw ${quoted(text)}`].join(' \\\n  ');
  // A terminal would act on control characters, or change them.
  const command = [...lines, '--data-binary @-'].join(' \\\n  ');
  return `echo ${base64Of(body)} | base64 -d | ${command}`;
}

function quoted(text: string): string {
  return `'${text.replace(/[^\P{Cc}\n]/gu, encodeURIComponent).replaceAll("'", `'\\''`)}'`;
}

/** Takes a body alone, or all that `curl -i` prints, where the last of several heads counts. */
export function pastedResponse(text: string): Omit<RecordedResponse, 'url'> {
  let rest = text.replaceAll('\r\n', '\n');
  let head: RegExpExecArray | undefined;
  for (let next; (next = HEAD.exec(rest.trimStart())); rest = rest.trimStart().slice(next[0].length))
    head = next;

  const [, status = 200, lines = ''] = head ?? [];
  const named = lines.split('\n').flatMap((line) => {
    const [, name, value = ''] = /^([^:]+):(.*)/.exec(line) ?? [];
    // Cookies are the person's own, and the rest describes bytes that the clipboard has changed.
    const isKept = name && !/^(set-cookie|content-(length|encoding)|transfer-encoding)$/i.test(name);
    return isKept ? [[name.toLowerCase(), value.trim()] as const] : [];
  });
  const guessed = /^\s*[[{]/.test(rest) && { 'content-type': 'application/json' };
  return { status: Number(status), headers: { ...guessed, ...Object.fromEntries(named) }, body: rest };
}
