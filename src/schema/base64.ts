/** One character for each byte, as `btoa` takes them. */
export function binaryStringOf(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
}

export function base64Of(bytes: Uint8Array): string {
  return btoa(binaryStringOf(bytes));
}

/** Throws if the text is not base64. */
export function bytesOfBase64(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}
