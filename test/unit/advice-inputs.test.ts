import { describe, expect, test } from 'vitest';
import type { JsonObject } from '../../src/schema/types.ts';
import { adviceFor, messagesFor, rulesFor, withInputs } from './advice-samples.ts';

function text(description: string, more: JsonObject = {}): JsonObject {
  return { type: 'string', description, ...more };
}

const NOTE = text('The note for the driver.');

describe('inputs with no description', () => {
  test('they are named at any depth', () => {
    const stops = { type: 'array', description: 'The route.', items: { properties: { town: {} } } };
    expect(messagesFor(withInputs({ weight: { type: 'number' }, stops }))).toEqual([
      'The input "weight" has no description.',
      'The input "stops.town" has no description.',
    ]);
  });

  test('a description may be on a definition, on the items or on the parent', () => {
    const inputs = {
      note: { $ref: '#/$defs/note' },
      notes: { type: 'array', items: NOTE },
      box: { description: 'The width in cm.', properties: { width: {} } },
      version: { const: 2 },
    };
    expect(rulesFor(withInputs(inputs, { $defs: { note: NOTE } }))).toEqual([]);
  });

  test('a recursive definition is reported once', () => {
    const box = { description: 'A box.', properties: { label: {}, inner: { $ref: '#/$defs/box' } } };
    expect(messagesFor(withInputs({ box: { $ref: '#/$defs/box' } }, { $defs: { box } }))).toEqual([
      'The input "box.label" has no description.',
    ]);
  });

  test('odd names and odd schemas get advice with distinct ids', () => {
    const json = '{"__proto__": {}, "constructor": 3, "a.b": null, "a": {"properties": {"b": true}}}';
    const ids = adviceFor(withInputs(JSON.parse(json) as JsonObject)).map(({ id }) => id);
    expect(ids.filter((id) => id.startsWith('input-description'))).toHaveLength(5);
    expect(new Set(ids).size).toBe(ids.length);
  });
});

describe('the wording of an input', () => {
  test.each<[string, string, JsonObject]>([
    ['format', 'pickup_date', text('The day of the pickup.')],
    ['format', 'sentAt', text('When it was sent.')],
    ['format', 'pickup_date', text('Pickup date')],
    ['values', 'status', text('The current status of the parcel.')],
    ['null', 'signer', text('Who signed for it.', { type: ['string', 'null'] })],
    ['null', 'floor', { description: 'The floor.', anyOf: [{ type: 'integer' }, { type: 'null' }] }],
  ])('the %s of %s is asked for in %j', (rule, name, schema) => {
    const description = 'Returns the cost.';
    expect(rulesFor({ description, ...withInputs({ [name]: schema }) })).toEqual([`input-${rule}`]);
  });

  test.each<[string, JsonObject]>([
    ['pickup_date', text('The day of the pickup, as DD/MM/YYYY.')],
    ['pickup_date', text('The day of the pickup.', { format: 'date' })],
    ['pickup_date', text('La date de la collecte.')],
    ['wait_time', text('The wait in minutes.', { type: 'number' })],
    ['update', text('The news for the sender.')],
    ['status', text('The status: packed, sent or lost.')],
    ['status', text('The status.', { enum: ['packed', 'sent'] })],
    ['status', text('Der Stand der Sendung.')],
    ['signer', text('Who signed. Null if nobody has.', { type: ['string', 'null'] })],
    ['signer', text('Who signed for it.', { type: ['string', 'null'], default: null })],
  ])('%s needs nothing more in %j', (name, schema) => {
    expect(rulesFor(withInputs({ [name]: schema }))).toEqual([]);
  });
});

describe('schemas that providers refuse', () => {
  test('an input name is reported with those who refuse it', () => {
    expect(messagesFor(withInputs({ 'the note': NOTE, 'x-note': NOTE, DriverNote: NOTE }))).toEqual([
      'Anthropic and Gemini may refuse the input name "the note".',
      'Gemini may refuse the input name "x-note".',
    ]);
  });

  test('a union is refused at the root and nowhere else', () => {
    expect(messagesFor(withInputs({ note: NOTE }, { anyOf: [{ required: ['note'] }] }))).toEqual([
      'OpenAI and Anthropic would refuse "anyOf" at the root of the schema.',
    ]);
    expect(rulesFor(withInputs({ note: { anyOf: [NOTE, { type: 'number' }] } }))).toEqual([]);
  });

  test('giving an untyped root its type removes the advice', () => {
    const [advice] = adviceFor({ inputSchema: { properties: { note: NOTE } } });
    expect(advice?.fix?.change).toEqual(withInputs({ note: NOTE }));
    expect(rulesFor({ ...advice?.fix?.change })).toEqual([]);
  });
});

describe('inputs in the code', () => {
  const compared = { comparedWithNull: ['note'] };

  test('an unused input is named while it is declared', () => {
    expect(messagesFor(withInputs({ note: NOTE }), { unused: ['note', 'removed'] })).toEqual([
      'The code never uses the input "note".',
    ]);
  });

  test('comparing with null is a fault in JavaScript, where left out is undefined, and not in Python', () => {
    expect(rulesFor({ language: 'typescript', ...withInputs({ note: NOTE }) }, compared)).toEqual([
      'code-null',
    ]);
    expect(rulesFor({ language: 'python', ...withInputs({ note: NOTE }) }, compared)).toEqual([]);
  });

  test.each([
    ['nullable', withInputs({ note: text('Null for no note.', { type: ['string', 'null'] }) })],
    ['of any type', withInputs({ note: { description: 'Anything.' } })],
    ['required', withInputs({ note: NOTE }, { required: ['note'] })],
    ['filled by default', withInputs({ note: { ...NOTE, default: '' } })],
  ])('an input that is %s may be compared with null', (_kind, inputs) => {
    expect(rulesFor({ language: 'javascript', ...inputs }, compared)).toEqual([]);
  });
});
