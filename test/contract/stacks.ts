const textOf = ({ name, file, line, omitted }) =>
  `${name} ${file ? `${file.replace(/\.\w+$/, '')}:` : ''}${line}${omitted ? ` +${omitted}` : ''}`;

/** Each frame as `name line` or `name file:line`, with no extension, so that one list serves both languages. */
const hasStack =
  (...frames) =>
  (run, expect) =>
    expect(run.error.stack.map(textOf)).toEqual(frames);

const fails = { kind: 'exception' };

export const stacks = {
  'an error has its stack, and the model is sent none': {
    js: 'function inner() {\n  throw new Error("x");\n}\nfunction main() {\n  inner();\n}',
    ts: 'function inner(): never {\n  throw new Error("x");\n}\nfunction main(): void {\n  inner();\n}',
    py: 'def inner():\n    raise Exception("x")\n\ndef main():\n    inner()',
    fails,
    check(run, expect) {
      hasStack('inner 2', 'main 5')(run, expect);
      expect(run.forModel).toBe('Tool execution error: x');
    },
  },
  'a stack passes through shared files, and names top-level code': {
    js: 'const a = 1;\nreturn require("./lib/rates");',
    py: 'a = 1\nimport lib.rates\nreturn a',
    tool: {
      files: {
        'lib/rates.js': 'function load() {\n  throw new Error("x");\n}\nload();',
        'lib/rates.py': 'def load():\n    import fractions; fractions.Fraction("x")\n\nload()',
      },
    },
    fails,
    check: hasStack('load lib/rates:2', '<module> lib/rates:4', '<module> 2'),
  },
  'a stack names methods, callbacks and default exports, and starts outside an error class': {
    js: 'import price from "./price.js";\nclass Cart {\n  total() {\n    return [1].map(() => price());\n  }\n}\nawait 0;\nnew Cart().total();',
    tool: {
      files: { 'price.js': 'class Late extends Error {}\nexport default () => {\n  throw new Late();\n};' },
    },
    fails,
    check: hasStack('default price:3', '<anonymous> 4', 'total 4', '<module> 8'),
  },
  'a stack names methods and lambdas, and goes across await': {
    py: 'class Cart:\n    async def total(self):\n        return (lambda: 1 / 0)()\nasync def $go():\n    await Cart().total()\nreturn await $go()',
    fails,
    check: hasStack('<lambda> 3', 'Cart.total 3', '$go 5', '<module> 6'),
  },
  'a tool that points into a file has a stack': {
    js: '',
    tool: {
      entry: 'shop.js:price',
      files: {
        'shop.js': 'function look() {\n  throw new Error("x");\n}\nexport function price() {\n  look();\n}',
      },
    },
    fails,
    check: hasStack('look shop:2', 'price shop:5'),
  },
  'a tool that points into a Python file has a stack': {
    py: '',
    tool: {
      entry: 'shop.py:price',
      files: { 'shop.py': 'def look():\n    None.a\n\ndef price():\n    look()' },
    },
    fails,
    check: hasStack('look shop:2', 'price shop:5'),
  },
  'the repeats of a frame are counted': {
    js: 'function down(n) {\n  if (!n) throw new Error("x");\n  down(n - 1);\n}\ndown(100);',
    py: 'def down(n):\n    if not n: raise Exception("x")\n    down(n - 1)\n\ndown(100)',
    fails,
    check: hasStack('down 2', 'down 3 +99', '<module> 5'),
  },
  'a deep stack loses its middle': {
    js: 'function a(n) { if (!n) throw new Error("x"); b(n); }\nfunction b(n) { a(n - 1); }\nfunction main() { a(50); }',
    py: 'def a(n): return b(n) if n else 1 / 0\ndef b(n): a(n - 1)\ndef main(): a(50)',
    fails,
    check({ error: { stack } }, expect) {
      expect([stack.length, textOf(stack[19]), textOf(stack[29])]).toEqual([30, 'b 2 +72', 'main 3']);
    },
  },
  'a cause has a stack of its own, and secrets are redacted in both': {
    js: 'const by = { [env.KEY]() { throw new Error(env.KEY); } };\ntry { by[env.KEY](); }\ncatch (cause) {\n  throw new Error("x", { cause });\n}',
    py: 'def by(): raise Exception(env.KEY)\ntry: by.__code__ = by.__code__.replace(co_qualname=env.KEY); by()\nexcept Exception as cause:\n    raise Exception("x") from cause',
    options: { secrets: { KEY: 'sk-4f9a1c77e2' } },
    fails,
    check({ error: { stack, causes }, forModel }, expect) {
      expect(stack.map(textOf)).toEqual(['<module> 4']);
      expect(causes.map((cause) => [cause.message, ...cause.stack.map(textOf)])).toEqual([
        ['[secret KEY]', '[secret KEY] 1', '<module> 2'],
      ]);
      expect(forModel).toBe('Tool execution error: x');
    },
  },
  'a stack that is out of bounds is dropped, and the error kept': {
    js: 'const by = { ["a".repeat(2000)]() { throw new Error("x"); } };\nObject.values(by)[0]();',
    fails: { ...fails, message: /^x$/, line: 1 },
    check: (run, expect) => expect(run.error).not.toHaveProperty('stack'),
  },
  'a log entry has the line that wrote it': {
    js: 'import { say } from "./say.js";\nconsole.log("a");\nsay();\nconsole.error("c");\nprocess.stdout.write("d");\nreturn 1',
    py: 'import logging, say, sys\nprint("a")\nsay.say()\nlogging.basicConfig(format="%(message)s"); logging.error("c")\nsys.stdout.write("d")\nreturn 1',
    tool: {
      files: {
        'say.js': 'export function say() {\n  console.warn("b");\n}',
        'say.py': 'def say():\n    print("b")',
      },
    },
    gives: 1,
    check: ({ logs }, expect) =>
      expect(logs.map((entry) => textOf({ ...entry, name: entry.message }))).toEqual([
        'a 2',
        'b say:2',
        'c 4',
        'd 5',
      ]),
  },
};
