import { tool } from '@openai/agents';
import { SHOP } from './shop.js';

// Its strict schemas have no optional input.
export const tools = Object.entries(SHOP)
  .filter(([name]) => name !== 'add')
  .map(([name, { description, schema, run }]) =>
    tool({ name, description, parameters: schema, execute: run, errorFunction: null }),
  );
