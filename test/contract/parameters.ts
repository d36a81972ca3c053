export const parameters = {
  'parameters are filled by name, in any order, with or without $': {
    js: 'function main($to, from_) { return [from_, $to] }',
    py: 'def main($to, *, from_):\n    return [from_, $to]',
    inputs: { from_: 'string', to: 'string' },
    args: { from_: 'x', to: 'y' },
    gives: ['x', 'y'],
  },
  "an input that is left out takes the function's default, or nothing": {
    js: 'function main(size = 3, note) { return [size, note ?? null, $size ?? null, Object.keys(input)] }',
    py: 'def main(note, size=3):\n    return [size, note, $size, list(input)]',
    inputs: { 'size?': 'integer', 'note?': 'string' },
    args: { note: null },
    gives: [3, null, null, []],
  },
  'a null that is allowed arrives as null': {
    js: 'function main(size = 3) { return size }',
    py: 'def main(size=3):\n    return size',
    inputs: { 'size?': { type: ['integer', 'null'] } },
    args: { size: null },
    gives: null,
  },
  "other parameters take input, context, their default or the code's variable": {
    js: 'const rate = 2;\nfunction main(a, context, rate, input, extra = 5) { return [a, context.k, rate, input.a, extra] }',
    py: 'rate = 2\ndef main(a, context, rate, input, extra=5):\n    return [a, context.k, rate, input["a"], extra]',
    inputs: { a: 'number' },
    args: { a: 1 },
    options: { context: { k: 'v' } },
    gives: [1, 'v', 2, 1, 5],
  },
  'a first parameter that nothing fills takes all the arguments': {
    js: 'function handler(event, state) { return [event, state.k] }',
    py: 'def handler(event, state):\n    return [event, state["k"]]',
    inputs: { a: 'number' },
    args: { a: 1 },
    options: { context: { k: 'v' } },
    gives: [{ a: 1 }, 'v'],
  },
  'execute(input) takes all the arguments even if one is named input': {
    js: 'function execute(input, context) { return [input, $input] }',
    py: 'def execute(input, context):\n    return [input, $input]',
    inputs: { input: 'string' },
    args: { input: 'x' },
    gives: [{ input: 'x' }, 'x'],
  },
  'JavaScript warns of a parameter that nothing fills': {
    js: 'function main(a, hieght) { return a }',
    inputs: { a: 'number' },
    args: { a: 1 },
    gives: 1,
    warns: /hieght/,
  },
  'Python refuses a parameter that nothing fills': {
    py: 'def main(a, hieght):\n    return a',
    inputs: { a: 'number' },
    args: { a: 1 },
    fails: { kind: 'unavailable', message: /hieght/ },
  },
  'an undeclared argument is only in input and **kwargs': {
    js: 'return [input.more, typeof more !== "undefined"]',
    py: 'def main(a, **rest):\n    return [rest.pop("more"), "more" in globals() or bool(rest)]',
    inputs: { a: 'number' },
    args: { a: 1, more: 2 },
    gives: [2, false],
  },
  'the properties of root branches are inputs': {
    js: 'return [city ?? null, zip]',
    py: 'return [city, zip]',
    tool: {
      inputSchema: {
        type: 'object',
        anyOf: [{ properties: { city: {} } }, { $ref: '#/$defs/z' }],
        $defs: { z: { properties: { zip: {} } } },
      },
    },
    args: { zip: '0150' },
    gives: [null, '0150'],
  },
  'awkward input names break nothing': {
    js: 'console.log("x"); return [$console, $for, input["a b"], $constructor ?? null, JSON]',
    py: 'print("x")\nreturn [$console, $for, input["a b"], $constructor, JSON]',
    inputs: {
      console: 'number',
      for: 'number',
      'a b': 'number',
      'constructor?': 'number',
      JSON: 'number',
      'print?': 'number',
      '});?': 'number',
    },
    args: { console: 1, for: 2, 'a b': 3, JSON: 4 },
    gives: [1, 2, 3, null, 4],
    logs: ['x'],
  },
  "the code's own declarations win": {
    js: 'const a = $a + 1; function input() { return a } return input()',
    py: 'a = $a + 1\ndef input():\n    return a\nreturn input()',
    inputs: { a: 'number' },
    args: { a: 1 },
    gives: 2,
  },
  'Python rewrites $name in code and f-string fields only': {
    py: 'return ["é $a", f"é ${$a:.1f}", """$a"""]  # $a',
    inputs: { a: 'number' },
    args: { a: 2 },
    gives: ['é $a', 'é $2.0', '$a'],
  },
  'a $name that is no input is named as written': {
    js: 'return $nope',
    py: 'return $nope',
    fails: { kind: 'exception', message: /'\$nope'/ },
  },
  'a whole number reaches Python as an int': {
    py: 'return [type(value).__name__ for value in values]',
    inputs: { values: 'array' },
    args: '{"values": [2.0, 2.5, 1e21, true]}',
    gives: ['int', 'float', 'int', 'bool'],
  },
  'sys.maxsize is above any 64-bit number, as on a server': {
    py: 'import csv\nfrom sys import maxsize as most\ncsv.field_size_limit(sys.maxsize)\nreturn [min(sys.maxsize, n), min(most, n)]',
    inputs: { n: 'integer' },
    args: { n: 5e12 },
    gives: [5e12, 5e12],
  },
  'annotated Python parameters get their types': {
    py: `from __future__ import annotations
import dataclasses, datetime, decimal, enum, typing, uuid
class Size(enum.Enum):
    S = "s"
@dataclasses.dataclass
class Box:
    size: Size
    sent: datetime.date | None = None
def main(boxes: list[Box], at: typing.Optional[datetime.datetime], cost: decimal.Decimal, id: uuid.UUID, other: Unknown):
    return [boxes[0].size.name, boxes[0].sent.day, at.utcoffset().seconds, str(cost + 1), id.version, other]`,
    inputs: { boxes: 'array', at: 'string', cost: 'number', id: 'string', other: 'number' },
    args: {
      boxes: [{ size: 's', sent: '2031-02-03' }],
      at: '2031-02-03T04:05:06Z',
      cost: 0.1,
      id: '9b2c1f0e-4d3a-4c5b-8a7f-1e2d3c4b5a69',
      other: 1,
    },
    gives: ['S', 3, 0, '1.1', 4, 1],
  },
  "a schema may ask for an enum's names, and for any ISO date": {
    py: `import datetime, enum
Size = enum.Enum("Size", "SMALL LARGE")
def main(sizes: list[Size], day: datetime.date, times: list[datetime.datetime]):
    return [sizes, day, times]`,
    inputs: { sizes: { items: { enum: ['SMALL', 'LARGE'] } }, day: 'string', times: 'array' },
    args: { sizes: ['LARGE'], day: '20311225', times: ['20311225', '2031-12-25T10:00+02'] },
    gives: [[2], '2031-12-25', ['2031-12-25T00:00:00', '2031-12-25T10:00:00+02:00']],
  },
  'a value that its annotation cannot take is an argument error': {
    py: 'from datetime import date\ndef main(day: date):\n    return 1',
    inputs: { day: 'string' },
    args: { day: 'soon' },
    fails: { kind: 'arguments', message: /day.*date.*soon/ },
  },
  'a Python parameter gets any type that JSON can stand for': {
    py: `from datetime import timedelta
from pathlib import Path
def main(kg: float, tags: set[str], at: tuple[int, float], data: bytes, file: Path, wait: timedelta, stock: dict[int, int], **rest: float):
    return [repr([kg, tags, at, data, rest]), file.suffix, wait.total_seconds(), stock[3]]`,
    inputs: {
      kg: 'number',
      tags: 'array',
      at: 'array',
      data: 'string',
      file: 'string',
      wait: 'string',
      stock: 'object',
    },
    args: {
      kg: 2,
      tags: ['a', 'a'],
      at: [1, 2],
      data: 'x',
      file: 'a/b.txt',
      wait: 'PT1M30S',
      stock: { 3: 12 },
      more: 1,
    },
    gives: ["[2.0, {'a'}, (1, 2.0), b'x', {'more': 1.0}]", '.txt', 90, 12],
  },
  'a union takes the option that fits best, also where the schema has defaults': {
    py: `from dataclasses import dataclass
@dataclass
class Pickup:
    name: str
    shop: str = "main"
@dataclass
class Delivery:
    name: str
    street: str
    note: str = "none"
def main(order: Pickup | Delivery):
    return repr(order)`,
    inputs: {
      order: {
        anyOf: [
          { properties: { name: {}, shop: { default: 'main' } } },
          { properties: { name: {}, street: {} } },
        ],
      },
    },
    args: { order: { name: 'Ada', street: 'Elm 1' } },
    gives: "Delivery(name='Ada', street='Elm 1', note='none')",
  },
  'every value that its annotation cannot take is listed': {
    py: 'def main(sizes: list[int], at: tuple[int, int]):\n    return 1',
    inputs: { sizes: 'array', at: 'array' },
    args: { sizes: [1, 2.5], at: [1] },
    fails: { kind: 'arguments', message: /sizes\[1\]: .*integer.*got 2.5\n- at\[1\]: Field required/ },
  },
  'a null that the schema allows passes a hint that forgot it': {
    py: 'def main(note: str = None):\n    return note',
    inputs: { note: { type: ['string', 'null'] } },
    args: { note: null },
    gives: null,
  },
  'inputs named context and input fill their parameters, and stay out of the context': {
    js: 'function main(context, input) { context = { text: context }; return [context, input] }',
    py: 'def main(context: str, input: str):\n    context = {"text": context}\n    return [context, input]',
    inputs: { context: 'string', input: 'string' },
    args: { context: 'a', input: 'b' },
    gives: [{ text: 'a' }, 'b'],
    check: ({ context }, expect) => expect(context).toEqual({}),
  },
  'an assignment to context is kept': {
    js: 'context = { ...context, a: 1 };\nfunction main(context) { context.b = 2; return context.get("a") }',
    py: 'context = {**context, "a": 1}\ndef main(context):\n    context["b"] = 2\n    return context.get("a")',
    options: { context: { k: 0 } },
    gives: 1,
    check: ({ context }, expect) => expect(context).toEqual({ k: 0, a: 1, b: 2 }),
  },
  "an assignment to the entry function's context is kept, and one to a helper's is not": {
    js: 'function note(context) { context = { lost: 1 } }\nfunction mark() { context.b = 2 }\nfunction main(context) { context = { a: 1 }; note(context); mark(); return 1 }',
    py: 'def note(context):\n    context = {"lost": 1}\ndef mark():\n    context["b"] = 2\ndef main(context):\n    context = context or {}\n    context["a"] = 1\n    note(context)\n    mark()\n    return 1',
    gives: 1,
    check: ({ context }, expect) => expect(context).toEqual({ a: 1, b: 2 }),
  },
  'an assignment to context inside a function is kept': {
    js: 'function main() { context = { a: 1 }; return 1 }',
    py: 'def main():\n    context = {"a": 1}\n    return 1',
    gives: 1,
    check: ({ context }, expect) => expect(context).toEqual({ a: 1 }),
  },
  "a variable of the code's own named context leaves the context alone": {
    js: 'const context = { own: 1 }; return context.own',
    py: 'context = "own"\nreturn len(context) - 2',
    options: { context: { k: 0 } },
    gives: 1,
    check: ({ context }, expect) => expect(context).toEqual({ k: 0 }),
  },
  'an assignment to context that cannot be kept is warned of': {
    js: 'context = [1]; return 1',
    py: 'def main():\n    context = {"a": 1}\n    return len(context)',
    gives: 1,
    warns: /^context/,
  },
  'an assignment to context by unpacking is kept': {
    js: 'let n; [n, context] = [1, { ...context, a: 1, b: 2 }]; ({ a: n, ...context } = context); return n',
    py: 'n, context = 1, {**context, "b": 2}\nreturn n',
    options: { context: { k: 0 } },
    gives: 1,
    check: ({ context }, expect) => expect(context).toEqual({ k: 0, b: 2 }),
  },
  "a dict named context that Python goes on to read is the code's own": {
    py: 'context = {"name": context["k"], "shout": str.upper}\ndef main():\n    return "{name}".format(**context)',
    options: { context: { k: 'a' } },
    gives: 'a',
    warns: /^context.*does not keep/,
    check: ({ context }, expect) => expect(context).toEqual({ k: 'a' }),
  },
  'Python names the keys that an assignment to context removes': {
    py: 'context = {"a": 1}\nreturn 1',
    options: { context: { cart: [] } },
    gives: 1,
    warns: /lost: cart/,
  },
  'context and env exist, and start empty': {
    js: 'return [context, env, context.get("x") ?? null]',
    py: 'return [context, env, context.get("x")]',
    gives: [{}, {}, null],
  },
  'faulty arguments run no code': {
    js: 'console.log("ran")',
    py: 'print("ran")',
    inputs: { count: 'integer', day: { type: 'string', format: 'date' } },
    args: { count: '3', day: '3 May' },
    fails: { kind: 'arguments', message: /count: expected integer, got "3"\n- day: .*date.*"3 May"/ },
    logs: [],
  },
  'empty text is no arguments, and defaults are filled': {
    js: 'return input',
    py: 'return input',
    inputs: { 'zone?': { type: 'string', default: 'eu' } },
    args: ' ',
    gives: { zone: 'eu' },
  },
  'a schema that is not valid is named': {
    js: 'return 1',
    inputs: { a: 'strng' },
    fails: { kind: 'unavailable', message: /properties\/a\/type/ },
  },
};
