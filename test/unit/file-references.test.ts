import { describe, expect, test } from 'vitest';
import { contentAfter, moveOf, toolAfter } from '../../src/app/files/move.ts';
import { FileSet } from '../../src/source/files/file-set.ts';
import { checkFiles } from '../../src/tool/check-files.ts';

const FILES = {
  'lib/api.ts': "import { key } from './keys/index.js'; import rates from '../data/rates.json'",
  'lib/keys/index.ts': '',
  'data/rates.json': '{}',
  'data/shop.db': { base64: '' },
  'notes.txt': 'data/shop.db',
  'pkg/__init__.py': 'from .db import connect',
  'pkg/db.py': 'import helper',
  'pkg/other.py': '',
  'helper.py': '',
  status: '',
  "o'brien #1.txt": '',
};
const set = new FileSet(FILES);
const API = ['data/rates.json', 'lib/api.ts', 'lib/keys/index.ts'];
const DATA = ['data/rates.json', 'data/shop.db'];
const PKG = ['helper.py', 'pkg/__init__.py', 'pkg/db.py'];

describe('a tool gets the files that it imports or names', () => {
  test.each([
    ['javascript', "import { get } from './lib/api'", API],
    ['javascript', "// Don't\nawait import(`./lib/api.js`)", API],
    ['javascript', "readFileSync('notes.txt')", ['notes.txt']],
    ['javascript', 'readFileSync(`${__dirname}/notes.txt`)', ['notes.txt']],
    ['javascript', 'load(`data/${name}.json`)', ['data/rates.json']],
    ['javascript', "readFileSync('data/' + name)", DATA],
    ['javascript', 'fetch(`${BASE}/data/${id}`), get(`data/${id}`), `${url}/notes.txt`', []],
    ['javascript', "readdirSync('data')", DATA],
    ['javascript', "path.join('data', 'shop.db')", ['data/shop.db']],
    ['javascript', "reply['data']; import 'helper'; fetch('https://api.test/data/')", []],
    ['javascript', "const DIR = 'data'; fs.existsSync(DIR)", DATA],
    ['javascript', "const kind = 'data'; reply['status']", []],
    ['javascript', `read("o'brien #1.txt"), readFileSync('status')`, ["o'brien #1.txt", 'status']],
    ['javascript', "fs.readdirSync('.')", [...DATA, 'notes.txt', "o'brien #1.txt", 'status']],
    ['python', 'Path(".").rglob("*.json"), glob("*.db")', ['data/rates.json']],
    ['python', 'Path("lib") / "gone.json", listdir("lib")', []],
    [
      'javascript',
      "fs.x; const state = 'open', key = 'data'; reply[key]; Promise.resolve('data'); fs.writeFile(p, 'data')",
      [],
    ],
    ['javascript', 'readFileSync(\n  `${ROOT}/notes.txt`,\n)', ['notes.txt']],
    ['javascript', 'fs.createReadStream(`data/${name}`)', DATA],
    ['javascript', "read(__dirname + '/data/' + name)", DATA],
    ['javascript', "join(__dirname, 'x', '..', 'data', name)", DATA],
    ['javascript', "const DIR = 'data'; read(`${DIR}/${name}`)", DATA],
    ['javascript', "readdirSync('data'), join('data', 'shop.db')", DATA],
    ['python', 'for part in message.walk(): pass', []],
    ['python', '(HERE/"status").read_text(), open(f"{BASE}/notes.txt")', ['notes.txt', 'status']],
    ['python', 'Path("data").glob("*.txt")', DATA],
    ['python', 'import helper', ['helper.py']],
    ['python', 'import pkg', PKG],
    ['python', 'from pkg import other', [...PKG, 'pkg/other.py']],
    ['python', 'connect("file:data/shop.db?mode=ro")', ['data/shop.db']],
    ['python', 'Path("data") / name', DATA],
    ['python', '# import helper\nimport json', []],
    ['instruction', 'Read "notes.txt".', []],
  ])('%s: %j', (language, source, paths) => expect(set.usedBy({ language, source })).toEqual(paths));

  test.each(['"', "'a", "a = 'data'\n", 'join("data/', 'import '])('in a long run of %j', (filler) => {
    const source = `open("notes.txt")\n${filler.repeat(2 ** 18 / filler.length)}`;
    expect(set.usedBy({ language: 'python', source })).toContain('notes.txt');
  });
});

describe('a rename', () => {
  test.each([
    ['lib/api.ts', 'src/http.ts', "import a from './lib/api.ts'", "import a from './src/http.ts'"],
    ['lib/api.ts', 'src/http.ts', "import a from './lib/api.js'", "import a from './src/http.js'"],
    ['lib/api.ts', 'http.ts', 'require("./lib/api")', 'require("./http")'],
    ['lib', 'src', "import './lib/keys'; 'lib'", "import './src/keys'; 'lib'"],
    ['data', 'db', 'read(`data/${name}.json`), reply["data"]', 'read(`db/${name}.json`), reply["data"]'],
    ['data', 'db', 'fetch(`${BASE}/data/x`), "data/plain"', 'fetch(`${BASE}/data/x`), "data/plain"'],
    ['data', 'db', "readdirSync('data')", "readdirSync('db')"],
    ['status', 'a.txt', "r['status'], readFileSync('status')", "r['status'], readFileSync('a.txt')"],
    ['notes.txt', 'a/notes.txt', "join('a', 'notes.txt')", "join('a', 'notes.txt')"],
    ['data', 'db', "fs.x; const key = 'data'; r[key]", "fs.x; const key = 'data'; r[key]"],
    ['data', 'db', "const DIR = 'data'; join(DIR, n)", "const DIR = 'db'; join(DIR, n)"],
    ['notes.txt', 'a.txt', "join('.', 'notes.txt')", "join('.', 'a.txt')"],
    ['data/shop.db', 'data/a.db', "join('data', 'shop.db')", "join('data', 'a.db')"],
    ['notes.txt', 'a/b.txt', "read('./notes.txt'), 'my notes.txt'", "read('./a/b.txt'), 'my notes.txt'"],
  ])('of %s to %s rewrites %j', (from, to, source, expected) => {
    expect(toolAfter({ language: 'javascript', source }, moveOf(set, from, to)).source).toBe(expected);
  });

  test.each([
    ['helper.py', 'util.py', 'import os, helper\nhelper.f()', 'import os, util as helper\nhelper.f()'],
    [
      'helper.py',
      'lib/util.py',
      'from helper import (\n  a,\n  b,\n)',
      'from lib.util import (\n  a,\n  b,\n)',
    ],
    [
      'helper.py',
      'util.py',
      'from helper import (\n  a,  # noqa (1)\n)',
      'from util import (\n  a,  # noqa (1)\n)',
    ],
    ['pkg/db.py', 'pkg/store.py', 'from pkg import db, other', 'from pkg import store as db, other'],
    ['pkg/db.py', 'db.py', 'from pkg import db, other', 'import db\nfrom pkg import other'],
    ['pkg', 'shop', 'import pkg.db\npkg.db.connect()', 'import shop.db\nshop.db.connect()'],
    ['data/shop.db', 'a.db', 'connect("file:data/shop.db?mode=ro")', 'connect("file:a.db?mode=ro")'],
  ])('of %s to %s rewrites the Python %j', (from, to, source, expected) => {
    expect(toolAfter({ language: 'python', source }, moveOf(set, from, to)).source).toBe(expected);
  });

  test('rewrites the imports of the module that moves, and no data', () => {
    const after = (path, from, to) => contentAfter(path, FILES[path], moveOf(set, from, to));
    expect(after('lib/api.ts', 'lib/api.ts', 'api.ts')).toBe(
      "import { key } from './lib/keys/index.js'; import rates from './data/rates.json'",
    );
    expect(after('pkg/__init__.py', 'pkg', 'shop')).toBe(FILES['pkg/__init__.py']);
    expect(after('notes.txt', 'data', 'db')).toBe(FILES['notes.txt']);
  });
});

describe('files from outside', () => {
  test('may be lines, text or wrapped base64', () => {
    const files = { a: ['x', 'y'], b: 'z', c: { base64: 'AA\nE' }, '.env.example': '' };
    expect(checkFiles(files).value).toEqual({ a: 'x\ny', b: 'z', c: { base64: 'AAE=' }, '.env.example': '' });
  });

  test.each([
    [{ 'a/../../b': '' }, /would leave the project/],
    [{ '/etc/a': '' }, /start from the project's root/],
    [{ 'a\\b': '' }, /backslash/],
    [{ 'a\u202eb': '' }, /hidden character/],
    [{ 'lib/nul.js': '' }, /Windows reserves/],
    [{ '.git/config': '' }, /belongs to git/],
    [{ '.env.local': '' }, /would put secrets in links/],
    [{ 'deploy/prod.env': '' }, /would put secrets in links/],
    [{ 'a.tool.json': '' }, /exported project uses/],
    [{ 'Lib/a.js': '', 'lib/b.js': '' }, /Lib and lib differ only in case/],
    [{ 'é.txt': '', 'e\u0301.txt': '' }, /differ only in case or accents/],
    [{ a: '', 'a/b': '' }, /both a file and a folder/],
    [{ a: 1 }, /a must be a list of lines/],
    [{ a: { base64: '%' } }, /a must be a list of lines/],
    [Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`f${index}`, ''])), /5,000 files.*limit/],
  ])('case %# is refused', (files, message) => expect(checkFiles(files).error).toMatch(message));
});

test('a Python module that moves in a src layout is still found from its package', () => {
  const code = 'from . import db\nfrom shop.db import rate\n';
  const files = new FileSet({ 'src/shop/tools.py': code, 'src/shop/db.py': '', 'src/shop/__init__.py': '' });
  const move = { index: files.index, paths: new Map([['src/shop/db.py', 'src/shop/store.py']]) };
  expect(contentAfter('src/shop/tools.py', code, move)).toBe(
    'from . import store as db\nfrom shop.store import rate\n',
  );
});

test.each(['types', 'requests'])('an import of %s is not taken for the module beside it', (name) => {
  const code = `import ${name}\n`;
  const { index } = new FileSet({ 'lib/api.py': code, [`lib/${name}.py`]: '' });
  expect(
    contentAfter('lib/api.py', code, { index, paths: new Map([[`lib/${name}.py`, 'lib/own.py']]) }),
  ).toBe(code);
});
