export function jsonWithInt64(value, types, type = 'root') {
  // A 64-bit integer comes as text, which keeps its digits, and goes out as a number.
  if (Array.isArray(value)) return `[${value.map((item) => jsonWithInt64(item, types, type)).join(',')}]`;
  if (type === 'int64' && /^-?(0|[1-9]\d*)$/.test(value)) return String(value);
  if (!Object.hasOwn(types, type) || typeof value !== 'object' || value === null)
    return JSON.stringify(value);
  const typeOf = (name) => types[type][Object.hasOwn(types[type], name) ? name : '*'] ?? 'other';
  const fields = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([name, item]) => `${JSON.stringify(name)}:${jsonWithInt64(item, types, typeOf(name))}`);
  return `{${fields.join(',')}}`;
}

export function objectsAsJson(value, stringify) {
  return [value ?? []].flat().map((item) => (item && typeof item === 'object' ? stringify(item) : item));
}

export function bytesOf(base64) {
  if (base64 === undefined || base64 === null) return undefined;
  const digits = base64.split(';base64,').at(-1);
  const bytes = Buffer.from(digits, 'base64');
  // Buffer skips what it cannot read, which would send a damaged file.
  const { length } = digits.replaceAll('\n', '').replaceAll('\r', '').replaceAll('=', '');
  if (length !== Math.ceil((bytes.length * 4) / 3))
    throw new Error('The content of a file must be in base64.');
  return bytes;
}

export function typeOfFile(name) {
  const types = {
    gif: 'image/gif',
    jpg: 'image/jpeg',
    jpeg: 'image/jpeg',
    png: 'image/png',
    svg: 'image/svg+xml',
    txt: 'text/plain',
    htm: 'text/html',
    html: 'text/html',
    pdf: 'application/pdf',
    xml: 'application/xml',
  };
  return types[/\.(\w{3,4})$/.exec(name.toLowerCase())?.[1]] ?? 'application/octet-stream';
}

export function fileOf(base64, fileName, type) {
  const bytes = bytesOf(base64);
  if (!bytes) return undefined;
  const [, typeInUrl] = /^data:([\w/.+-]+);/.exec(base64.slice(0, 200)) ?? [];
  return { bytes, fileName, type: type ?? typeInUrl ?? typeOfFile(fileName) };
}

export function fileOrText(value, fileName, type) {
  // An id can look like base64, so only a name or a data URL makes it a file.
  const isFile = Boolean(fileName) || /^data:[^,]*;base64,/.test(value);
  return isFile ? fileOf(value, fileName || 'file', type) : value;
}

export function filesOf(list, names, type) {
  return [list ?? []]
    .flat()
    .map((base64, index) => fileOf(base64, names?.[index] ?? `file${index + 1}`, type));
}

export function typedParts(value, type, fileName) {
  return [value ?? []].flat().map((item) => ({ bytes: Buffer.from(String(item)), fileName, type }));
}

export function formPart(name, value) {
  if (typeof value !== 'object') return formPart(name, { bytes: Buffer.from(String(value)) });
  if (!Buffer.isBuffer(value.bytes))
    return formPart(name, { bytes: Buffer.from(JSON.stringify(value)), type: 'application/json' });
  const quoted = (text) => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;
  const fileName = value.fileName === undefined ? '' : `; filename=${quoted(value.fileName)}`;
  const type = value.type ? `Content-Type: ${value.type}\r\n` : '';
  return [`Content-Disposition: form-data; name=${quoted(name)}${fileName}\r\n${type}\r\n`, value.bytes];
}

export function multipart(fields, type = 'multipart/form-data') {
  // FormData changes line breaks, and cannot give a part a type without making it a file.
  const boundary = `form-${Math.random().toString(36).slice(2)}${Math.random().toString(36).slice(2)}`;
  const parts = (Array.isArray(fields) ? fields : Object.entries(fields))
    .flatMap(([name, value]) =>
      typeof value === 'function' ? value(name) : [value].flat().map((item) => [name, item]),
    )
    .filter(([, value]) => value !== undefined && value !== null)
    .flatMap(([name, value]) => [`--${boundary}\r\n`, ...formPart(name, value), '\r\n']);
  return new Blob([...parts, `--${boundary}--\r\n`], { type: `${type}; boundary=${boundary}` });
}
