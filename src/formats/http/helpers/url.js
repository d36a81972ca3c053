export function baseUrl(url) {
  return url.trim().replace(/\/+$/, '');
}

export function segment(value, encode = encodeURIComponent) {
  // These would turn the URL into that of another resource.
  if (/^\.{0,2}$/.test(value)) throw new Error(`"${value}" cannot be part of a path.`);
  return encode(value);
}

export function segments(path) {
  return String(path)
    .split('/')
    .map((part) => segment(part))
    .join('/');
}

export function listed(value, separator, explode = false, encode = String) {
  if (value === undefined || value === null) return undefined;
  const isObject = typeof value === 'object' && !Array.isArray(value);
  const items = isObject ? Object.entries(value) : [value].flat().map((item) => [item]);
  const written = (part) => encode(typeof part === 'object' ? JSON.stringify(part) : part);
  const texts = items
    .filter((item) => item.at(-1) !== null)
    .map((item) => item.map(written).join(explode ? '=' : separator));
  return texts.length > 0 ? texts.join(separator) : undefined;
}

export function listSegment(value, separator, explode) {
  return segment(listed(value, separator, explode, encodeURIComponent) ?? '', String);
}

export function labelSegment(value, explode) {
  return segment(`.${listed(value, explode ? '.' : ',', explode, encodeURIComponent) ?? ''}`, String);
}

export function matrixSegment(name, value, explode) {
  const style = explode ? exploded(value) : delimited(value, ',');
  return style(name)
    .map((pair) => `;${pair.replace(/=$/, '')}`)
    .join('');
}

export function pairs(name, value, listMark = '') {
  if (value === undefined || value === null) return [];
  if (typeof value !== 'object') return [[name, String(value)]];
  const listName = name.endsWith(listMark) ? name : name + listMark;
  return Object.entries(value).flatMap(([key, item]) => {
    const isRepeated = Array.isArray(value) && typeof item !== 'object';
    return pairs(isRepeated ? listName : `${name}[${key}]`, item, listMark);
  });
}

export function encodedPairs(fields) {
  return Object.entries(fields).flatMap(([name, value]) => {
    // A function writes its value in a style of its own.
    if (typeof value === 'function') return value(name);
    return pairs(name, value).map((pair) => pair.map(encodeURIComponent).join('='));
  });
}

export function delimited(value, separator) {
  const text = listed(value, separator, false, encodeURIComponent);
  return (name) => (text === undefined ? [] : [`${encodeURIComponent(name)}=${text}`]);
}

export function exploded(value) {
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
  return (name) => encodedPairs(isObject ? value : { [name]: value });
}

export function deepObject(value) {
  // Without the brackets, a server that reads this style keeps only the last item of a list.
  return (name) => pairs(name, value, '[]').map((pair) => pair.map(encodeURIComponent).join('='));
}

export function allowingReserved(value) {
  // Those that would end the value, such as & and #, stay encoded.
  const restore = (pair) => pair.replace(/%(24|2C|2F|3A|3B|3F|40|25(?=[\dA-Fa-f]{2}))/g, decodeURIComponent);
  return (name) => encodedPairs({ [name]: value }).map(restore);
}

export function unencoded(value) {
  return (name) => pairs(name, value).map((pair) => pair.join('='));
}

export function urlEncoded(fields) {
  return encodedPairs(fields).join('&');
}

export function withQuery(url, fields) {
  return [url, urlEncoded(fields)].filter(Boolean).join(url.includes('?') ? '&' : '?');
}
