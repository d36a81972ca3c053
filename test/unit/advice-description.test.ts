import { describe, expect, test } from 'vitest';
import { adviseOn } from '../../src/tool/advice/advise.ts';
import { EXAMPLES } from '../../src/tool/examples/examples.ts';
import { messagesFor, rulesFor } from './advice-samples.ts';

test('the examples get no advice, even side by side', () => {
  const tools = EXAMPLES.map(({ tool }) => ({ description: '', ...tool }));
  const advice = tools.flatMap((tool) => adviseOn(tool, { others: tools.filter((other) => other !== tool) }));
  expect(advice).toEqual([]);
});

describe('advice on a description', () => {
  test.each([undefined, '', ' \n'])('%j counts as missing', (description) => {
    expect(rulesFor({ description })).toEqual(['description-missing']);
  });

  test.each(['Checks the parcel.', 'Processes parcels', 'Runs a pricing rule against a parcel.'])(
    '"%s" does not say what is returned',
    (description) => {
      expect(rulesFor({ description })).toEqual(['description-result']);
    },
  );

  test.each([
    'Checks the parcel and returns its faults.',
    'Checks whether the parcel fits.',
    'Lists the parcels in the van.',
    'Deletes the parcel.',
  ])('"%s" says or implies its result', (description) => {
    expect(rulesFor({ description })).toEqual([]);
  });

  test.each([
    'Calcule le prix d’un colis.',
    'Prüft das Paket für den Versand.',
    'Valida el paquete para the Parcel Shop.',
    '检查包裹的价格。',
  ])('"%s" is not judged as English', (description) => {
    expect(rulesFor({ description })).toEqual([]);
  });

  test('a declared output says what is returned', () => {
    const declared = { description: 'Checks the parcel.', outputSchema: { type: 'boolean' } };
    expect(rulesFor(declared)).toEqual([]);
  });
});

describe('tools that read alike', () => {
  function rulesBeside(own: [string, string], [name, description]: [string, string]): string[] {
    return rulesFor({ name: own[0], description: own[1] }, { others: [{ name, description }] });
  }

  test('a reworded description names the other tool', () => {
    const others = [{ name: 'postage', description: 'Retrieve the price of a given parcel' }];
    expect(messagesFor({ description: 'Gets the price of a parcel.' }, { others })).toEqual([
      'The description reads like that of "postage".',
    ]);
  });

  test('a copy is found in any language, and past the length at which it was cut', () => {
    const long =
      'Returns the cost of sending a parcel abroad. '.repeat(6) +
      'It knows every carrier and their many fees.';
    expect(rulesBeside(['cost', long], ['fee', long.slice(0, 300)])).toEqual(['description-alike']);
    expect(rulesBeside(['cost', '查询运费'], ['fee', '查询运费'])).toEqual(['description-alike']);
  });

  test('names that differ by a synonym are alike, but one and many are not', () => {
    expect(rulesBeside(['get_van', 'Gets a van.'], ['fetchVan', ''])).toEqual(['name-alike']);
    expect(rulesBeside(['get_van', 'Gets a van.'], ['get_vans', ''])).toEqual([]);
  });

  test('opposite directions are not alike', () => {
    expect(rulesBeside(['to_km', 'Converts miles to km.'], ['to_miles', 'Converts km to miles.'])).toEqual(
      [],
    );
  });

  test('tools of a family are not alike if their names hold the difference', () => {
    const about = (side: string): string =>
      `Lists every unpaid parcel sent last month by one ${side}, newest first.`;
    const other: [string, string] = ['parcel_debts', about('person')];
    expect(rulesBeside(['org_parcels', about('organisation')], other)).toEqual([]);
    expect(rulesBeside(['open_parcels', about('organisation')], other)).toEqual(['description-alike']);
  });

  test('two empty descriptions are missing, not alike', () => {
    expect(rulesBeside(['cost', ''], ['fee', ''])).toEqual(['description-missing']);
  });

  test('each other tool is read once, however often advice is asked for', () => {
    let reads = 0;
    const other = {
      name: 'fee',
      get description(): string {
        reads++;
        return 'Gets a fee.';
      },
    };
    for (const name of ['cost', 'costs']) rulesFor({ name }, { others: [other] });
    expect(reads).toBe(1);
  });
});
