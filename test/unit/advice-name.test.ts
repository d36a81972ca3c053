import { describe, expect, test } from 'vitest';
import type { Tool } from '../../src/tool/types.ts';
import { adviceFor, messagesFor, rulesFor } from './advice-samples.ts';

describe('advice on a name', () => {
  test.each(['new_tool', 'new_tool_2', 'tool1', 'process_data', 'search'])('%s is generic', (name) => {
    expect(rulesFor({ name })).toEqual(['name-generic']);
  });

  test.each(['search_recipes', 'run_script', 'sha256', 'constructor'])('%s is fine', (name) => {
    expect(rulesFor({ name })).toEqual([]);
  });

  test.each([
    ['parcel.quote', 'OpenAI, Anthropic and Bedrock'],
    ['3d_volume', 'Gemini'],
    ['x'.repeat(65), 'OpenAI and Bedrock'],
  ])('%s is refused by %s', (name, providers) => {
    expect(messagesFor({ name })).toEqual([`${providers} would refuse this name.`]);
  });

  test.each([
    ['quoteParcel', 'quote_parcel'],
    ['QUOTE-PARCEL', 'quote_parcel'],
    ['$parcel.quote', 'parcel_quote'],
    ['readHTTPHeader', 'read_http_header'],
    ['listParcelIDs', 'list_parcel_ids'],
    ['__proto__', 'proto'],
  ])('renaming %s to %s removes the advice', (name, fixed) => {
    const change = adviceFor({ name })[0]?.fix?.change;
    expect(change).toEqual({ name: fixed });
    expect(rulesFor({ name, ...change })).toEqual([]);
  });

  test('no rename is offered if the new name is taken or still refused', () => {
    const others = [{ name: 'quote_parcel', description: '' }];
    expect(adviceFor({ name: 'quoteParcel' }, { others })[0]).not.toHaveProperty('fix');
    expect(adviceFor({ name: '3dVolume' })[0]).not.toHaveProperty('fix');
  });
});

describe('renaming a tool that has code', () => {
  function changeFor(source: string, more: Partial<Tool> = {}): Partial<Tool> | undefined {
    return adviceFor({ name: 'quoteParcel', language: 'javascript', source, ...more })[0]?.fix?.change;
  }

  test.each([
    'function quoteParcel() {}\nfunction other() {}',
    'export const quoteParcel = async (kg: number): Promise<number> => kg;',
    'def other():\n    pass\ndef quoteParcel(kg):\n    return kg\nprint(quoteParcel(2))',
  ])('a function found by the old name becomes the entry in %j', (source) => {
    const change = changeFor(source);
    expect(change).toEqual({ name: 'quote_parcel', entry: 'quoteParcel' });
    expect(rulesFor({ source, ...change })).toEqual([]);
  });

  test.each([
    'function main() {}\nfunction quoteParcel() {}',
    'function price() {}',
    'export default tool({ name: "quoteParcel", execute() {} });',
  ])('only the name changes where it picks nothing in %j', (source) => {
    expect(changeFor(source)).toEqual({ name: 'quote_parcel' });
  });

  test('an entry that is already set is kept', () => {
    expect(changeFor('function quoteParcel() {}', { entry: 'Shop.price' })).toEqual({ name: 'quote_parcel' });
  });

  test.each([
    'function quoteParcel() {}\nfunction run() {}',
    'function quoteParcel() {}\nconst main = retry(other);',
    'function quoteParcel() {}\nfunction outer() {\n  return quoteParcel();\n}',
    'function quote_parcel() {}\nexport default function other() {}',
    '  function quoteParcel() {}\n  function other() {}',
    'const a = tool({ name: "quoteParcel" });\nconst b = tool({ name: "other" });',
  ])('no rename is offered if another function might be called in %j', (source) => {
    expect(changeFor(source)).toBeUndefined();
  });
});
