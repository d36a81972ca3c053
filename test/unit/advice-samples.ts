import type { JsonObject } from '../../src/schema/types.ts';
import { adviseOn, type Advice } from '../../src/tool/advice/advise.ts';
import type { Facts } from '../../src/tool/advice/types.ts';
import type { Tool } from '../../src/tool/types.ts';

/** A tool that gets no advice until `change` gives it a fault. */
function toolWith(change: Partial<Tool> = {}): Tool {
  return {
    formatVersion: 1,
    name: 'quote_parcel',
    description: 'Prices a parcel for delivery. Returns the cost in cents.',
    inputSchema: { type: 'object' },
    ...change,
  };
}

export function withInputs(properties: JsonObject, root: JsonObject = {}): Partial<Tool> {
  return { inputSchema: { type: 'object', properties, ...root } };
}

export function adviceFor(change: Partial<Tool>, facts: Partial<Facts> = {}): Advice[] {
  return adviseOn(toolWith(change), { others: [], ...facts });
}

export function rulesFor(change: Partial<Tool>, facts: Partial<Facts> = {}): string[] {
  return adviceFor(change, facts).map(({ id }) => id.replace(/:.*/s, ''));
}

export function messagesFor(change: Partial<Tool>, facts: Partial<Facts> = {}): string[] {
  return adviceFor(change, facts).map(({ message }) => message);
}
