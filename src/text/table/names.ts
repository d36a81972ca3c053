/** What is left of a name without its case, accents, spaces and punctuation. */
export function looseName(name: string): string {
  const letters = name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
  return letters || name;
}

/** `Weight (kg)`, and `weight (2)` for a repeated header, are both about `weight`. */
export function nameStem(name: string): string {
  return looseName(name.replace(/(?<=.)[([][^()[\]]*[)\]]/g, ''));
}

/** Numbers the second and later uses of a name. */
export function uniqueNames(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let unique = name;
    for (let count = 2; taken.has(unique); count++) unique = `${name} (${count})`;
    taken.add(unique);
    return unique;
  });
}

export function describeRows(rows: { number: number }[]): string {
  const listed = rows.slice(0, 5).map(({ number }) => number);
  const more = rows.length - listed.length;
  return `${rows.length === 1 ? 'Row' : 'Rows'} ${listed.join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}
