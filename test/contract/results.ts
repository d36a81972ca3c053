export const results = {
  'rich values become JSON': {
    js: 'class P { x = 1 }\nreturn [new Date(0).toISOString().slice(0, 10), new Set([1, 2]), new Map([[1, "a"]]), new P(), new Uint8Array([104, 105, 33, 255]), 5n]',
    py: 'import datetime\nclass P:\n    def __init__(self):\n        self.x = 1\nreturn (datetime.date(1970, 1, 1), {2, 1}, {1: "a"}, P(), b"hi!\\xff", 5)',
    gives: ['1970-01-01', [1, 2], { 1: 'a' }, { x: 1 }, 'aGkh/w==', 5],
  },
  "Python's own types become JSON": {
    py: 'import collections, dataclasses, datetime, decimal, enum, uuid\nclass C(enum.IntEnum):\n    A = 3\n@dataclasses.dataclass\nclass D:\n    at: datetime.time\nreturn [C.A, D(datetime.time(4, 5)), decimal.Decimal("1.50"), uuid.UUID(int=1), collections.Counter("aa"), {None: range(2)}, datetime.timedelta(days=1, seconds=1.5)]',
    gives: [
      3,
      { at: '04:05:00' },
      '1.50',
      '00000000-0000-0000-0000-000000000001',
      { a: 2 },
      { null: [0, 1] },
      'P1DT1.5S',
    ],
  },
  'the newer built-ins are there': {
    js: 'return [Object.groupBy([1, 2], (n) => n % 2), new Set([1]).union(new Set([2])), [3].values().map((n) => -n).toArray(), await Array.fromAsync([4])]',
    gives: [{ 0: [2], 1: [1] }, [1, 2], [-3], [4]],
  },
  'undefined is left out of an object, and is null in an array': {
    js: 'return { a: undefined, b: [undefined], c: new Date(0) }',
    gives: { b: [null], c: '1970-01-01T00:00:00.000Z' },
  },
  'a result of undefined is null with a warning': {
    js: 'function main() {}',
    gives: null,
    warns: /undefined/,
  },
  'numbers that JSON cannot hold are changed with a warning': {
    js: 'return { big: 2n ** 64n, odd: [NaN, NaN] }',
    py: 'return {"big": 2 ** 64, "odd": [float("nan")] * 2}',
    gives: { big: '18446744073709551616', odd: [null, null] },
    warns: [/result\.big/, /result\.odd\[0\]/],
  },
  'any text survives, and is sent to the model as it is': {
    js: 'return text',
    py: 'return text',
    inputs: { text: 'string' },
    args: { text: '"é\u0000😀\ud800\u2028' },
    gives: '"é\u0000😀\ud800\u2028',
    check: (run, expect) => expect(run.forModel).toBe(run.output),
  },
  'a key named __proto__ is only a key': {
    js: 'return [input, ({}).x ?? null]',
    py: 'return [input, None]',
    args: '{"__proto__": {"x": 1}}',
    gives: JSON.parse('[{"__proto__": {"x": 1}}, null]'),
    check: (run, expect) => expect(run.forModel).toBe('[{"__proto__":{"x":1}},null]'),
  },
  'a value may appear twice, but not inside itself': {
    js: 'const one = []; const list = [one, one]; list.push({ back: list }); return list',
    py: 'one = []\nitems = [one, one]\nitems.append({"back": items})\nreturn items',
    fails: { kind: 'output', message: /result\[2\]\.back is a circular/ },
  },
  'a function is an output error': {
    js: 'return { f() {} }',
    py: 'return {"f": len}',
    fails: { kind: 'output', message: /result\.f/ },
  },
  'a result may be 200 levels deep': {
    js: 'let v = 1; for (let i = 0; i < 200; i++) v = [v]; return v',
    py: 'v = 1\nfor _ in range(200):\n    v = [v]\nreturn v',
    gives: JSON.parse(`${'['.repeat(200)}1${']'.repeat(200)}`),
  },
  'a result may not be deeper': {
    js: 'let v = 1; for (let i = 0; i < 201; i++) v = [v]; return v',
    py: 'v = 1\nfor _ in range(201):\n    v = [v]\nreturn v',
    fails: { kind: 'output', message: /200 levels/ },
  },
  'a result may not pass 16 MB': {
    js: 'return "é".repeat(9e6)',
    py: 'return "é" * 9_000_000',
    fails: { kind: 'output', message: /16 MB/ },
  },
  'a long result warns': {
    js: 'return "x".repeat(100001)',
    py: 'return "x" * 100001',
    gives: 'x'.repeat(100_001),
    warns: /100,001 characters/,
  },
  'an exception has its line, its logs and no stack': {
    js: 'console.log("a", { b: [1] });\nconsole.error("c");\nfunction main() {\n  throw new Error("Out of stock");\n}',
    ts: 'console.log("a", { b: [1] });\nconsole.error("c" as string);\nfunction main(): never {\n  throw new Error("Out of stock");\n}',
    py: 'print("a", "{ b: [ 1 ] }")\nprint("c", file=sys.stderr)\ndef main():\n    raise Exception("Out of stock")',
    fails: { kind: 'exception', line: 4 },
    logs: ['a { b: [ 1 ] }', 'c'],
    check(run, expect) {
      expect(run.forModel).toBe('Tool execution error: Out of stock');
      expect(run.logs.map(({ level }) => level)).toEqual(['info', 'error']);
    },
  },
  'a custom error is placed where it was thrown': {
    js: 'class Sold extends Error { constructor() { super("out"); Error.captureStackTrace(this, Sold) } }\n\nthrow new Sold()',
    py: 'class Sold(Exception): pass\n\nraise Sold("out")',
    fails: { kind: 'exception', message: /out/, line: 3 },
  },
  'the less common console methods log too': {
    js: 'console.group("g"); console.count(); console.groupEnd(); console.assert(true); console.assert(0, "no"); console.dir([1]); return 1',
    gives: 1,
    logs: ['g', '  default: 1', 'Assertion failed: no', '[ 1 ]'],
  },
  'leaving by other means is an exception': {
    js: 'throw { code: 3 }',
    py: 'sys.exit(3)',
    fails: { kind: 'exception', message: /3/ },
  },
  'an error in a timer ends the run': {
    js: 'await new Promise(() => setTimeout(() => { throw new Error("late") }))',
    fails: { kind: 'exception', message: /late/ },
  },
  'a syntax error has its line, and nothing runs': {
    js: 'console.log(1)\n\nlet = = 2',
    ts: 'console.log(1)\n\nlet x: = 2',
    py: 'print(1)\n\nx = = $a',
    fails: { kind: 'syntax', line: 3 },
    logs: [],
  },
  'the time zone is UTC': {
    needsBrowser: true,
    js: 'return [new Date(2031, 0, 1).getTime() / 1000, new Date("2031-01-01T00:00").getHours(), new Date(0).getTimezoneOffset()]',
    py: 'import datetime, time\nreturn [datetime.datetime(2031, 1, 1).timestamp(), time.localtime(0).tm_hour, time.timezone]',
    gives: [1_924_992_000, 0, 0],
  },
};
