// Tools for what only a server does. Each is named for its server, as in `count_node`.
import { js, py } from '../support/tools.ts';

const SHOP = 'https://shop.test/stock';
const fromShop = {
  name: 'is answered by its fixtures',
  arguments: { url: SHOP },
  fixtures: { http: [{ url: SHOP, body: { left: 3 } }], secrets: { SHOP_KEY: 'made up' } },
  expect: { output: [{ left: 3 }, { left: 3 }], requests: Array(2).fill({ method: 'GET', url: SHOP }) },
};

const DEFINITIONS = {
  count: {
    node: `const counts = {};
for (const store of ['visits', 'profile', 'totals']) {
  counts[store] = ((await memory.get_content(store))?.count ?? 0) + step;
  await memory.set_content(store, { count: counts[store] });
}
if (step < 0) throw new Error('Only upwards');
return counts`,
    python: `counts = {}
for store in ["visits", "profile", "totals"]:
    counts[store] = (memory.get_content(store) or {}).get("count", 0) + step
    memory.set_content(store, {"count": counts[store]})
if step < 0:
    raise Exception("Only upwards")
return counts`,
    inputs: { 'step?': { type: 'integer', default: 1 } },
    stores: [
      { name: 'profile', scope: 'user' },
      { name: 'totals', scope: 'app' },
    ],
  },
  shout: {
    node: 'console.log(text);\nprocess.stdout.write("raw\\n");\ncontext.last = text;\nreturn { loud: text.toUpperCase(), user }',
    python: `import os
print(text)
os.write(1, b"raw\\n")
context.last = text
return {"loud": text.upper(), "user": user}`,
    inputs: { text: 'string' },
    description: 'Text stays text: """ \'\'\' */ `${1}` {{name}}\n# \\',
    annotations: { readOnlyHint: true },
    metadataInputs: { user: 'user_id' },
    outputs: [
      { name: 'loud', path: 'tool.output.loud', route: 'agent' },
      { name: 'user', path: 'tool.output.user', route: 'artifacts' },
    ],
  },
  halve: {
    node: 'return number / 2',
    python: 'return number / 2',
    inputs: { number: 'integer' },
    batch: true,
  },
  ask_shop: {
    node: `import axios from 'axios';
const headers = { authorization: env.SHOP_KEY };
return [await (await fetch(url, { headers })).json(), (await axios.get(url, { headers })).data]`,
    python: `import json, requests, urllib.request
headers = {"authorization": env.SHOP_KEY}
with urllib.request.urlopen(urllib.request.Request(url, headers=headers)) as reply:
    return [json.load(reply), requests.get(url, headers=headers).json()]`,
    inputs: { url: 'string' },
    variables: [{ name: 'SHOP_KEY', secret: true, required: true, description: 'From the shop.\nOTHER=1' }],
    tests: [fromShop],
  },
  draw: {
    node: 'import { z } from "zod";\nreturn [z.iso.datetime().parse(new Date().toISOString()), Math.random(), crypto.randomUUID()]',
    python: 'import datetime, random, uuid\nreturn [datetime.datetime.now(), random.random(), uuid.uuid4()]',
  },
  wait: {
    node: 'console.log("pid", process.pid);\nfor (;;);',
    python: 'import os\nprint("pid", os.getpid())\nwhile True: pass',
  },
};

export const TOOLS = Object.entries(DEFINITIONS).flatMap(([name, { node, python, inputs, ...more }]) => [
  js(node, inputs, { name: `${name}_node`, ...more }),
  py(python, inputs, { name: `${name}_python`, ...more }),
]);
