import { StructuredTool, tool } from '@langchain/core/tools';
import { getEnvironmentVariable } from '@langchain/core/utils/env';
import { z } from 'zod';
import { SHOP } from './shop.js';

class Toll extends StructuredTool {
  name = 'toll';
  description = 'Quotes a toll.';
  schema = z.object({ axles: z.number() });

  constructor({ rate }) {
    super();
    this.rate = Number(getEnvironmentVariable('TOLL_RATE') ?? rate);
  }

  _call({ axles }) {
    return String(axles * this.rate);
  }
}

export const tools = [
  ...Object.entries(SHOP).map(([name, { run, ...fields }]) => tool(run, { name, ...fields })),
  new Toll({ rate: 11 }),
  tool(() => ['Done.', { cost: 7 }], {
    name: 'private',
    schema: z.object({}).describe('Keeps a cost to itself.'),
    responseFormat: 'content_and_artifact',
  }),
];
