// Tools that every JavaScript framework is given.
import { z } from 'zod';

const MOST_SEATS = 2 * 4;

class Till {
  constructor(rate) {
    this.rate = rate;
  }

  feeFor(length) {
    return length * this.rate;
  }
}

export const SHOP = {
  add: {
    description: 'Adds two numbers.',
    schema: z.object({ a: z.number().int(), b: z.number().default(0.5) }),
    run: ({ a, b }) => a + b,
  },
  book: {
    description: 'Books seats.',
    schema: z.object({
      seats: z.number().min(1).max(MOST_SEATS).describe('How many.'),
      name: z.string().trim().toUpperCase(),
    }),
    run: ({ seats, name }) => `${seats} for ${name}`,
  },
  ship: {
    description: 'Ships an order.',
    schema: z.object({
      street: z.string().refine((text) => text.trim() !== ''),
      lines: z.array(z.object({ size: z.enum(['s', 'l']), count: z.number().nullable() })),
    }),
    run: (order) => order,
  },
  fee: {
    description: 'Quotes a fee.',
    schema: z.object({ length: z.number() }),
    run: async ({ length }) => (await Promise.resolve(new Till(11))).feeFor(length),
  },
  stock: {
    description: 'Counts what is left.',
    schema: z.object({ item: z.string() }),
    run({ item }) {
      if (item !== 'rope') throw new Error('No such item.');
      return 3;
    },
  },
};
