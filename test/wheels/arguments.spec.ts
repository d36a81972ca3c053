import { readFileSync } from 'node:fs';
import { expect } from '../support/fixtures.ts';
import { py } from '../support/tools.ts';
import { test } from './fixtures.ts';

const FASTMCP = 'from fastmcp import FastMCP\nmcp = FastMCP("shop")\n';

async function imported(app, source) {
  const { tools } = await app.page.evaluate(
    (text) => window.toolwright.read(new File([text], 'shop.py')),
    source,
  );
  return tools[0];
}

test('code without pydantic gets what pydantic would give it', async ({ run }) => {
  const { output, error } = await run(py(readFileSync(new URL('comparison.py', import.meta.url), 'utf8')));
  expect(error ?? output.differences).toEqual([]);
  expect(output.compared).toBeGreaterThan(10_000);
});

test("pydantic's aliases, validators and limits apply to parameters, once", async ({ run }) => {
  const source = `from typing import Annotated
from pydantic import AfterValidator, Field, validate_call

Marked = Annotated[str, AfterValidator(lambda text: text + "!")]

@validate_call
def checked(word: Marked):
    return word

def main(word: Marked, start: Annotated[str, Field(alias="from")] = "home", seats: float = Field(1, gt=0)):
    return [word, start, repr(seats)]`;
  const tool = py(source, { word: 'string', 'from?': 'string', 'seats?': 'number' }, { entry: 'main' });
  expect((await run(tool, { word: 'a', from: 'Oslo', seats: 2 })).output).toEqual(['a!', 'Oslo', '2.0']);
  expect((await run(tool, { word: 'a' })).output).toEqual(['a!', 'home', '1']);
  expect((await run(tool, { word: 'a', seats: 0 })).error).toEqual({
    kind: 'arguments',
    message: 'Invalid arguments:\n- seats: Input should be greater than 0, got 0',
  });
  expect((await run({ ...tool, entry: 'checked' }, { word: 'a' })).output).toBe('a!');
});

test("pydantic alone checks a framework's tool", async ({ withWheels, run }) => {
  const tool = await imported(
    withWheels,
    `from __future__ import annotations
${FASTMCP}from datetime import datetime
from typing import Annotated
from pydantic import BaseModel, Field, field_validator

class Pickup(BaseModel):
    name: str = Field(pattern=r"^\\w+$")
    shop: str = "main"

class Delivery(Pickup):
    street: str

    @field_validator("street")
    @classmethod
    def has_number(cls, street):
        if not street[-1].isdigit():
            raise ValueError("End it with the house number")
        return street

@mcp.tool
def order(how: Pickup | Delivery, at: datetime, count: Annotated[int, Field(gt=0)] = 1, other: Delivery | None = None):
    return [type(how).__name__, sorted(how.model_fields_set), at.hour, count]
`,
  );
  const good = { how: { name: 'Köln', street: 'Elm 1' }, at: '2031-03-04T09:30', count: '4' };
  expect(await run(tool, good)).toMatchObject({
    output: ['Delivery', ['name', 'street'], 9, 4],
    arguments: { how: { shop: 'main' }, at: '2031-03-04T09:30:00', count: 4 },
  });
  expect((await run(tool, { ...good, count: null })).output[3]).toBe(1);

  const refused = await run(tool, { how: good.how, count: 0, other: { name: 'a', street: 'Elm' } });
  expect(refused.arguments).toBeUndefined();
  expect(refused.error.message.split('\n').slice(1)).toEqual([
    '- at: Field required',
    '- count: Input should be greater than 0, got 0',
    '- other.street: Value error, End it with the house number, got "Elm"',
  ]);
});

test('an export has the definition that pydantic gives, though the tool has never run', async ({
  withWheels,
}) => {
  const tool = await imported(
    withWheels,
    `${FASTMCP}from pydantic import Field\nMOST = 2 * 4
@mcp.tool(description=f"Books up to {MOST}.")
def book(seats: int = Field(1, le=MOST)): pass`,
  );
  const text = await withWheels.page.evaluate(
    async (given) => (await window.toolwright.write([given], 'anthropic')).text(),
    tool,
  );
  expect(text).toMatch(/"Books up to 8\."[^]*"maximum": 8/);
});

test('an export names each tool whose definition could not be read, and still reads its neighbours', async ({
  withWheels: app,
}) => {
  const text = `${FASTMCP}from pydantic import Field\nMOST = 2 * 4
class Clock: pass
@mcp.tool\ndef audit(clock: Clock): pass
@mcp.tool\ndef book(seats: int = Field(1, le=MOST)): pass`;
  await app.pickFiles({ name: 'shop.py', text });
  await app.button('Import 2 tools').click();
  await app.choose('Library actions', 'Export all');
  await app.dialog.getByRole('radio', { name: 'Anthropic', exact: true }).check();

  const notes = app.dialog.getByRole('listitem').filter({ hasText: 'read from the text' });
  await expect(notes).toHaveText([/audit.*Clock/]);
  await expect(app.editor('Preview')).toContainText('"maximum": 8');
});
