export function parsed(text) {
  // A number would round a long id or amount, so that becomes text.
  const isTooLong = (token) =>
    /^-?\d+(\.0+)?$/.test(token)
      ? !Number.isSafeInteger(Number(token))
      : /^-?[\d.]+$/.test(token) && /[1-9]\d{17,}?(?<!0)/.test(token.replace('.', ''));
  const keepDigits = (token) => (token.length > 15 && isTooLong(token) ? `"${token}"` : token);
  try {
    return JSON.parse(
      /\d{16}|[\d.]{19}/.test(text) ? text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[\d.eE+-]+/g, keepDigits) : text,
    );
  } catch {
    return text;
  }
}

export function textOf(bytes, contentType) {
  // Names such as utf8mb4 mean UTF-8 too.
  const [, inHeader] = /charset="?(utf-?8|[\w-]+)/i.exec(contentType) ?? [];
  const [, inXml] = /^<\?xml [^>]*encoding=["']([\w-]+)/.exec(bytes.toString('latin1', 0, 100)) ?? [];
  try {
    return new TextDecoder(inHeader ?? inXml, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export async function resultOf(response) {
  const contentType = response.headers.get('content-type') ?? '';
  const type = contentType.split(';')[0].trim().toLowerCase();
  const bytes = Buffer.from(await response.arrayBuffer());
  const isBinary = /^(image|audio|video|font)\/(?!svg)|octet-stream|pdf|zip|protobuf|msgpack|cbor/.test(type);
  const saysJson = /\bjson\b/.test(type);
  const text = isBinary && !saysJson ? undefined : textOf(bytes, contentType);
  if (!response.ok) throw new Error(`HTTP ${response.status}: ${(text ?? bytes.toString()).slice(0, 2000)}`);
  if (bytes.length === 0) return { status: response.status };
  if (text === undefined)
    return { contentType: type || 'application/octet-stream', base64: bytes.toString('base64') };
  // Many APIs send a JSON object or list as plain text or HTML.
  const isJson = saysJson || (/^$|plain|html|script/.test(type) && /^\s*[[{]/.test(text));
  return isJson ? parsed(text) : text;
}
