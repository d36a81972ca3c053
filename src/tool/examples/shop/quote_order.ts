import { catalog, priceText } from './lib/catalog';

const SHIPPING_CENTS = 495;
const FREE_SHIPPING_FROM_CENTS = 3000;

export function main(sku: string, quantity: number) {
  const product = catalog.find((each) => each.sku === sku);
  if (!product)
    throw new Error(`No product has the SKU ${sku}. Use find_products.`);
  if (product.stock < quantity)
    throw new Error(`Only ${product.stock} of ${sku} are in stock.`);

  const goods = product.cents * quantity;
  const shipping = goods >= FREE_SHIPPING_FROM_CENTS ? 0 : SHIPPING_CENTS;
  return {
    goods: priceText(goods),
    shipping: priceText(shipping),
    total: priceText(goods + shipping),
  };
}
