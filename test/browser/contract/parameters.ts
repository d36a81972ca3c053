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
  'a value that its annotation cannot take is an argument error': {
    py: 'from datetime import date\ndef main(day: date):\n    return 1',
    inputs: { day: 'string' },
    args: { day: 'soon' },
    fails: { kind: 'arguments', message: /day.*date.*soon/ },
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
