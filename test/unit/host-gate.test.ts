import { expect, test } from 'vitest';
import { HostGate } from '../../src/app/run/host-gate.svelte.ts';
import { noGrants } from '../../src/storage/records.ts';
import { js } from '../support/tools.ts';

const requester = { tool: js(''), toolId: 'constructor', provenance: { kind: 'backup' }, grants: noGrants() };

test('a run that has been stopped asks about no host', async () => {
  const gate = new HostGate();
  const access = gate.networkFor(requester).accessTo('example.com', AbortSignal.abort());
  expect(gate.questions).toEqual([]);
  expect(await access).toBe('refused');
});

test('a tool whose id is a name that every object has starts with no pasted replies', () => {
  expect(new HostGate().networkFor(requester).replies).toEqual([]);
});
