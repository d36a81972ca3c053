import { catalog, priceText } from './lib/catalog';

export function main(words: string) {
  const wanted = words.toLowerCase().split(/\s+/);
  return catalog
    .filter(({ name }) =>
      wanted.every((word) => name.toLowerCase().includes(word)),
    )
    .map(({ sku, name, cents, stock }) => ({
      sku,
      name,
      price: priceText(cents),
      stock,
    }));
}
