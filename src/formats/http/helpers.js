export function segment(value) {
  // These would turn the address into that of another resource.
  if (/^\.{0,2}$/.test(value)) throw new Error(`"${value}" cannot be part of a path.`);
  return encodeURIComponent(value);
}

export function pairs(name, value) {
  if (value === undefined || value === null) return [];
  if (typeof value !== 'object') return [[name, String(value)]];
  return Object.entries(value).flatMap(([key, item]) => {
    const isRepeated = Array.isArray(value) && typeof item !== 'object';
    return pairs(isRepeated ? name : `${name}[${key}]`, item);
  });
}

export function urlEncoded(fields) {
  const all = Object.entries(fields).flatMap(([name, value]) => pairs(name, value));
  return all.map((pair) => pair.map(encodeURIComponent).join('=')).join('&');
}

export function withQuery(address, fields) {
  return [address, urlEncoded(fields)].filter(Boolean).join(address.includes('?') ? '&' : '?');
}

export function given(headers) {
  return Object.entries(headers)
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]) => [name, String(value)]);
}

export function bytesOf(base64) {
  return base64 && Buffer.from(base64, 'base64');
}

export function fileOf(base64, name, type) {
  return base64 && new File([bytesOf(base64)], name, { type });
}

export function formData(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    for (const item of [value ?? []].flat()) {
      const isJson = typeof item === 'object' && !(item instanceof Blob);
      form.append(name, isJson ? JSON.stringify(item) : item);
    }
  }
  return form;
}

export function basicAuth(user, password) {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}

export function parsed(text) {
  // A number would round a long id, so that becomes text.
  const keepDigits = (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(+token) ? `"${token}"` : token;
  try {
    return JSON.parse(
      /\d{16}/.test(text) ? text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[\d.eE+-]+/g, keepDigits) : text,
    );
  } catch {
    return text;
  }
}

export async function resultOf(response) {
  const type = response.headers.get('content-type') ?? '';
  if (response.ok && /^(image|audio|video)\/(?!svg)|\/(pdf|g?zip)\b/.test(type))
    return { type, base64: Buffer.from(await response.arrayBuffer()).toString('base64') };
  const text = await response.text();
  if (!response.ok) throw new Error(`HTTP ${response.status}: ${text.slice(0, 2000)}`);
  return text ? parsed(text) : { status: response.status };
}
