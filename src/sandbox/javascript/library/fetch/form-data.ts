import { INSPECT, shownAs, tagClasses, toText } from '../common.ts';
import { native, randomBytes } from '../core.ts';
import { Pairs } from '../pairs.ts';
import { Blob, File, contentOf, textOf } from './blob.ts';

export class FormData extends Pairs<string | File> {
  [INSPECT](): string {
    return shownAs('FormData', Object.fromEntries(this));
  }

  protected override toValue(value: unknown, fileName?: unknown): string | File {
    if (value instanceof File && fileName === undefined) return value;
    if (value instanceof Blob) return new File([value], fileName ?? 'blob', { type: value.type });
    if (fileName !== undefined)
      throw new TypeError('A value with a file name must be a Blob. Use new Blob([bytes]).');
    return toText(value);
  }
}

tagClasses({ FormData });

const withCrlf = (text: string): string => text.replace(/\r\n|\r|\n/g, '\r\n');
const quoted = (name: string): string => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;

export function writeMultipart(form: FormData): { bytes: Uint8Array; type: string } {
  const boundary = `----formdata-${native('toHex', randomBytes(12))}`;
  const parts = [...form].flatMap(([name, value]) => {
    const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(withCrlf(name))}`;
    if (typeof value === 'string') return [`${head}\r\n\r\n${withCrlf(value)}\r\n`];
    const type = value.type || 'application/octet-stream';
    return [`${head}; filename=${quoted(value.name)}\r\nContent-Type: ${type}\r\n\r\n`, value, '\r\n'];
  });
  return {
    bytes: contentOf(new Blob([...parts, `--${boundary}--\r\n`])),
    type: `multipart/form-data; boundary=${boundary}`,
  };
}

export function readForm(bytes: Uint8Array, type: string): FormData {
  const form = new FormData();
  if (/^application\/x-www-form-urlencoded/i.test(type)) {
    for (const [name, value] of native('parseQuery', textOf(bytes))) form.append(name, value);
    return form;
  }
  const [, boundary] = /^multipart\/form-data;.*boundary="?([^";]+)/i.exec(type) ?? [];
  if (!boundary)
    throw new TypeError(
      'Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".',
    );

  for (const part of `\r\n${native('toLatin1', bytes)}`.split(`\r\n--${boundary}`).slice(1, -1)) {
    const headEnd = part.indexOf('\r\n\r\n');
    const head = Buffer.from(part.slice(0, headEnd), 'latin1').toString();
    const content = Buffer.from(part.slice(headEnd + 4), 'latin1');
    const [name, fileName] = [/; *name="([^"]*)"/i, /; *filename="([^"]*)"/i].map((pattern) =>
      pattern.exec(head)?.[1]?.replace(/%(22|0D|0A)/gi, decodeURIComponent),
    );
    if (headEnd < 0 || name === undefined) throw new TypeError('Failed to parse body as FormData.');
    const [, fileType = 'text/plain'] = /^content-type: *(.*)/im.exec(head) ?? [];
    form.append(
      name,
      fileName === undefined ? content.toString() : new File([content], fileName, { type: fileType }),
    );
  }
  return form;
}
