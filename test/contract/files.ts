const SHARED = {
  'lib/api.js':
    'export const seen = [];\nexport const key = () => [env.LAND, context.n];\nexport function fail() {\n  throw new Error("no rate");\n}',
  'lib/api.py':
    'seen = []\ndef key(): return [env.LAND, context["n"]]\ndef fail():\n    raise Exception("no rate")',
};

export const files = {
  'a shared module has env and context': {
    js: 'import { key, seen } from "./lib/api.js"; return [key(), seen.push(1)]',
    py: 'from lib.api import key, seen\nseen.append(1)\nreturn [key(), len(seen)]',
    tool: { files: SHARED },
    options: { env: { LAND: 'k' }, context: { n: 2 } },
    gives: [['k', 2], 1],
  },
  'a shared module follows a context that the tool replaces': {
    js: 'import { key } from "./lib/api.js"; context = { n: 3 }; return key()',
    py: 'from lib.api import key\ncontext = {"n": 3}\nreturn key()',
    tool: { files: SHARED },
    options: { env: { LAND: 'k' } },
    gives: ['k', 3],
  },
  'what a Python module is given hides no submodule, and does not spread': {
    py: 'env = "own"\nfrom app import *\nfrom app import memory\nreturn [env, memory.OWN]',
    tool: { files: { 'app/__init__.py': '', 'app/memory.py': 'OWN = 1' } },
    gives: ['own', 1],
  },
  'an error in a shared module names its file and line': {
    js: 'require("./lib/api").fail()',
    py: 'import lib.api\nlib.api.fail()',
    tool: { files: SHARED },
    fails: { kind: 'exception', message: /^no rate$/, line: 4 },
    check: (run, expect) => expect(run.error.file).toMatch(/^lib\/api\.(js|py)$/),
  },
  'a module that does not parse fails only when it is imported': {
    ts: 'console.log("ran"); await import("./bad")',
    py: 'print("ran")\nimport bad',
    tool: { files: { 'bad.ts': '\nlet a: = 1', 'bad.py': '\ndef (' } },
    fails: { kind: 'syntax', message: /^SyntaxError/, line: 2 },
    logs: ['ran'],
  },
  'data is read as it is, and may be written': {
    js: 'const fs = require("node:fs"); fs.appendFileSync("data/a.txt", "b"); return [fs.readFileSync("data/a.txt", "utf8"), [...fs.readFileSync("b.bin")]]',
    py: 'with open("data/a.txt", "a") as file: file.write("b")\nreturn [open("data/a.txt", newline="").read(), list(open("b.bin", "rb").read())]',
    tool: { files: { 'data/a.txt': ['é\r', ''], 'b.bin': { base64: '/wA=' } } },
    gives: ['é\r\nb', [255, 0]],
  },
  "a project's packages import relatively, and come before the standard library": {
    py: 'import csv, shop\nreturn [csv.OWN, shop.price]',
    tool: {
      files: {
        'csv.py': 'OWN = 1',
        'shop/__init__.py': 'from .prices import price',
        'shop/prices.py': 'price = 3',
      },
    },
    gives: [1, 3],
  },
};
