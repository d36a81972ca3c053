/** The nearest name that a tool may have. */
export function validName(name: string): string {
  const valid = name
    .normalize('NFKD')
    .replace(/\p{Mark}/gu, '')
    .trim()
    .replace(/[^\w$.-]+|^\./g, '_')
    .slice(0, 128);
  return /[A-Za-z\d]/.test(valid) ? valid : 'imported_tool';
}
