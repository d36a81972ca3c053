import { expect, test } from 'vitest';
import { unsetVariableWarnings } from '../../src/call/unset-variables.ts';
import { js, py } from '../support/tools.ts';

test.each([
  [js, '"https://undefined/orders/7"'],
  [js, '{"total":"NaN EUR"}'],
  [py, '"Dear None,"'],
])('a result that is built from an unset variable is warned of: %#', (make, result) => {
  const tool = make('env.get("SHOP")');
  expect(unsetVariableWarnings(tool, {}, result)).toEqual([expect.stringContaining('no value for SHOP')]);
  expect(unsetVariableWarnings(tool, { SHOP: 'set' }, result)).toEqual([]);
  expect(unsetVariableWarnings(tool, {}, '{"shop":null,"text":"Nonetheless"}')).toEqual([]);
});
