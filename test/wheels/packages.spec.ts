// Real packages, compiled ones included. `.ci/wheels` fetches them and runs this.
import { expect } from '../support/fixtures.ts';
import { py } from '../support/tools.ts';
import { test } from './fixtures.ts';

test('pydantic models go in and come out, with named time zones', async ({ run }) => {
  const source = `from datetime import datetime
from zoneinfo import ZoneInfo
from pydantic import BaseModel, Field

class Meeting(BaseModel):
    at: datetime
    seats: int = Field(2, gt=0)

def main(meeting: Meeting, zone: str = Field("Europe/Paris", description="Where")):
    return meeting.model_copy(update={"at": meeting.at.astimezone(ZoneInfo(zone))})`;
  const tool = py(source, { meeting: 'object', 'zone?': 'string' });
  const at = '2030-07-01T12:00:00Z';
  for (let round = 0; round < 10; round++) {
    expect((await run(tool, { meeting: { at } })).output).toEqual({
      at: '2030-07-01T14:00:00+02:00',
      seats: 2,
    });
    expect((await run(tool, { meeting: { at, seats: 0 } })).error.message).toMatch(/greater than 0/);
  }
  expect((await run(tool, { meeting: { at }, zone: 'Mars/Olympus' })).error).toMatchObject({
    kind: 'exception',
    message: expect.stringMatching(/No time zone found with key Mars/),
  });
});

test("a strict model takes JSON's dates, and pydantic's own types become text", async ({ run }) => {
  const source = `from datetime import date
from typing import Optional
from pydantic import BaseModel, HttpUrl, SecretStr

class Link(BaseModel, strict=True):
    url: HttpUrl
    day: date
    key: SecretStr

def main(links: Optional[list[Link]]):
    return {"links": links, "weekday": links[0].day.weekday()}`;
  const link = { url: 'https://a.test/b', day: '2030-01-02', key: 'k' };
  const { output } = await run(py(source, { links: 'array' }), { links: [link] });
  expect(output).toEqual({ links: [{ ...link, key: '**********' }], weekday: 2 });
});

test('NumPy values become JSON, and its random numbers follow the seed', async ({ run }) => {
  const tool = py(
    'import numpy as np\nreturn [np.linalg.inv(np.eye(2) * 2), np.random.rand(), np.random.default_rng().random()]',
  );
  const outputs = [];
  for (const options of [{ seed: 1 }, {}, {}, { seed: 1 }])
    outputs.push((await run(tool, {}, options)).output);
  expect(outputs[0][0].flat()).toEqual([0.5, 0, 0, 0.5]);
  expect(outputs.pop()).toEqual(outputs[0]);
  expect((await run(tool)).warnings).toEqual([expect.stringMatching(/default integer has 32 bits/)]);
  expect(new Set(outputs.flatMap(([, ...drawn]) => drawn)).size).toBe(6);
});

const CLIENTS = `import asyncio, httpx, requests

async def send(**options):
    if client == "requests":
        return requests.post(url, allow_redirects=not stay, **options)
    if not stay:
        options["follow_redirects"] = True
    if client == "httpx":
        return httpx.post(url, **options)
    async with httpx.AsyncClient() as session:
        return await asyncio.create_task(session.post(url, **options))

async def main():
    body = {"files": {"f": ("a.bin", b"\\xff")}} if upload else {"json": {"a": 1}}
    try:
        response = await send(auth=("me", "pw"), timeout=timeout or 50, **body)
        response.raise_for_status()
    except (requests.RequestException, httpx.HTTPError) as error:
        return [type(error).__name__, str(error)]
    return {"from": str(response.url), **response.json()}`;

for (const [client, statusError, connectionError] of [
  ['requests', 'HTTPError', 'ConnectionError'],
  ['httpx', 'HTTPStatusError', 'ConnectError'],
  ['httpx, awaited', 'HTTPStatusError', 'ConnectError'],
]) {
  test(`${client} goes through the page`, async ({ run, api }) => {
    const tool = py(CLIENTS, {
      client: 'string',
      url: 'string',
      'upload?': 'boolean',
      'stay?': 'boolean',
      'timeout?': 'number',
    });
    const post = (path, more = {}, options = { grant: [api.host] }) =>
      run(tool, { client, url: api.origin + path, ...more }, options);

    const sent = await post('/orders?q=é');
    expect(sent).toMatchObject({ warnings: [], logs: [], requests: [{ method: 'POST', status: 200 }] });
    expect(sent.output).toMatchObject({
      url: '/orders?q=%C3%A9',
      headers: { authorization: `Basic ${btoa('me:pw')}` },
    });
    expect(JSON.parse(sent.output.body)).toEqual({ a: 1 });
    expect((await post('/', { upload: true })).output.hex).toContain('0d0a0d0aff0d0a');
    expect((await post('/gzip')).output.packed).toBe(true);
    expect((await post('/status/503')).output[0]).toBe(statusError);
    expect((await post('/hang', { timeout: 0.05 })).output[0]).toBe('ReadTimeout');
    const following = { grant: [api.host], followRedirects: [api.host] };
    expect((await post('/moved', {}, following)).output.from).toBe(`${api.origin}/after-move`);
    expect((await post('/moved', { stay: true }, following)).output).toEqual([
      connectionError,
      expect.stringContaining('a web page cannot read'),
    ]);

    const refused = await post('/refused', {}, {});
    expect(refused.warnings).toEqual([expect.stringMatching(/not granted/)]);
    expect(refused.output).toEqual([connectionError, refused.warnings[0]]);

    const url = 'https://api.test/rate';
    const recorded = await run(tool, { client, url }, { http: [{ url, body: { rate: 1.1 } }] });
    expect(recorded).toMatchObject({ output: { from: url, rate: 1.1 }, warnings: [], logs: [] });
  });
}

test('a session of aiohttp keeps the cookies of a redirect, and follows one unless asked not to', async ({
  withWheels,
}) => {
  const shop = `import aiohttp
async def log_in():
    async with aiohttp.ClientSession("https://api.test") as session:
        held = await session.get("/login", allow_redirects=False)
        return [held.status, await (await session.get("/login")).text()]`;
  const http = [
    { url: 'https://api.test/login', status: 302, headers: { location: '/home', 'set-cookie': 'sid=1' } },
    { url: 'https://api.test/home', body: 'Hello' },
  ];
  const requests = [null, 'sid=1', 'sid=1'].map((cookie) => ({ headers: { cookie } }));
  const tests = [{ name: 'logs in', fixtures: { http }, expect: { output: [302, 'Hello'], requests } }];
  // Only imported code gets the stand-in.
  const tool = py(undefined, {}, { entry: 'shop.py:log_in', files: { 'shop.py': shop }, tests });
  const [{ differences, problem }] = await withWheels.api('test', tool);
  expect([problem, differences]).toEqual([undefined, []]);
});

test('wheels bring their types to the editor', async ({ withWheels }) => {
  const source = `import httpx
import numpy as np
from pydantic import BaseModel, Field

class Order(BaseModel):
    count: int = Field(1, gt=0)

def main(order: Order):
    print(Order().model_dump(), np.array([1, 2]).mean(), httpx.get("https://a.test").json()["a"])
    print(order.model_dumb())
    print(httpx.get("https://a.test").staus_code)
    print(np.meen([1]))`;
  const problems = await withWheels.api('check', py(source, { order: 'object' }));
  expect(problems.map(({ line }) => line)).toEqual([10, 11, 12]);
});
