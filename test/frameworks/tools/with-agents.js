import { tool } from '@openai/agents';
import { z } from 'zod';
import { SHOP } from './shop.js';

// Its strict schemas have no optional input.
const ofShop = Object.entries(SHOP)
  .filter(([name]) => name !== 'add')
  .map(([name, { description, schema, run }]) =>
    tool({ name, description, parameters: schema, execute: run, errorFunction: null }),
  );

const logIn = tool({
  name: 'log_in',
  description: 'Fails with what a model should not see.',
  parameters: z.object({}),
  execute() {
    throw new Error('The password is hunter2.');
  },
});

export const tools = [...ofShop, logIn];
