import { tool } from 'ai';
import { z } from 'zod';
import { SHOP } from './shop.js';

const toolOf = ({ description, schema, run }) => tool({ description, inputSchema: schema, execute: run });

export const tools = {
  add: toolOf(SHOP.add),
  book: toolOf(SHOP.book),
  ship: toolOf(SHOP.ship),
  fee: toolOf(SHOP.fee),
  stock: toolOf(SHOP.stock),
  private: tool({
    description: 'Keeps a cost to itself.',
    inputSchema: z.object({}),
    execute: () => ({ status: 'Done.', cost: 7 }),
    toModelOutput: ({ output }) => ({ type: 'text', value: output.status }),
  }),
  count_up: tool({
    description: 'Gives its last number.',
    inputSchema: z.object({ to: z.number() }),
    async *execute({ to }) {
      for (let number = 0; number < to; number++) yield number;
    },
  }),
};
