import products from '../data/products.json';

export interface Product {
  sku: string;
  name: string;
  cents: number;
  stock: number;
}

export const catalog: Product[] = products;

export function priceText(cents: number): string {
  return (cents / 100).toLocaleString('en-US', {
    style: 'currency',
    currency: 'USD',
  });
}
