import { describe, expect, it } from 'vitest';
import { declaredPart } from '../../src/call/instruction/declared.ts';
import { userPrompt } from '../../src/call/instruction/prompt.ts';
import { rowsFromSchema } from '../../src/schema/rows/read.ts';
import { schemaFromRows } from '../../src/schema/rows/write.ts';
import { instructionProblems } from '../../src/tool/instruction.ts';
import { InstructionMentions } from '../../src/tool/instruction-mentions.ts';

const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const schemaOf = (...names) => object(Object.fromEntries(names.map((name) => [name, {}])));
const toolOf = (source, ...names) => ({
  language: 'instruction',
  source,
  inputSchema: schemaOf(...names),
  outputSchema: schemaOf('Answer'),
});

/** Edits the rows of a tool as the Inputs tab does. */
function editor(tool) {
  const mentions = new InstructionMentions();
  let rows = rowsFromSchema(tool.inputSchema);
  return (change) => {
    const next = change(rows);
    const inputSchema = schemaFromRows(next, tool.inputSchema).schema;
    tool = { ...tool, inputSchema, source: mentions.follow(tool, inputSchema, [rows, next]) };
    rows = next;
    return tool;
  };
}

describe('a renamed input', () => {
  it('is renamed in the instruction, through half-typed, empty and taken names', () => {
    const edit = editor(toolOf('Give a title to Text in {{ Tone }}.', 'Text', 'Tone'));
    const tools = ['T', 'Tone', '', 'a', 'article'].map((name) =>
      edit(([first, other]) => [{ ...first, name }, other]),
    );
    expect(tools.at(-1).source).toBe('Give a title to article in {{ Tone }}.');
    expect(edit(([first, other]) => [first, { ...other, name: 'Style' }]).source).toMatch('{{ Style }}');
  });

  it("is followed in the schema's text", () => {
    const mentions = new InstructionMentions();
    let tool = toolOf('Give a title to Text.', 'Text', 'Tone');
    for (const inputSchema of ['', 'a', 'Article'].map((name) => schemaOf(name, 'Tone')))
      tool = { ...tool, inputSchema, source: mentions.follow(tool, inputSchema) };
    expect(tool.source).toBe('Give a title to Article.');
  });
});

it('a removed input stops the tool until that is undone', () => {
  const edit = editor(toolOf('Summarise Text.', 'Text'));
  let before;
  expect(instructionProblems(edit((rows) => ((before = rows), [])))).toEqual([
    expect.stringContaining('{{Text}}'),
  ]);
  expect(edit(() => before).source).toBe('Summarise Text.');
});

describe('placeholders', () => {
  it('are filled with their braces unless escaped, and leave the bare word alone', () => {
    const tool = toolOf('{{A}} {{ A }} ${A} {A} \\{{A}} \\${B} {B} A {"k": {"n": C}}', 'A', 'C');
    expect(userPrompt(tool, { A: 1, C: 2 }).value).toMatch('1 1 1 1 {{A}} ${B} {B} A {"k": {"n": 2}}\n');
    expect(instructionProblems(tool)).toEqual([]);
  });

  it.each(['{{Txet}}', '{{ text }}', '${Old}'])('%s, which names no input, is an error', (placeholder) => {
    expect(instructionProblems(toolOf(`Read ${placeholder}.`, 'Text'))).toEqual([
      expect.stringContaining(placeholder),
    ]);
  });
});

describe("an answer's keys", () => {
  it('are dropped where no output declares them, at any depth', () => {
    const schema = object({ rows: { items: { $ref: '#/$defs/row' } } }, { $defs: { row: schemaOf('id') } });
    expect(declaredPart({ rows: [{ id: 1, why: 'x' }], notes: 'y' }, schema)).toEqual({
      value: { rows: [{ id: 1 }] },
      dropped: ['rows[0].why', 'notes'],
    });
  });

  it("are those of the union's branch that fits", () => {
    const oneOf = ['a', 'b'].map((tag) => object({ kind: { const: tag }, [tag]: {} }));
    expect(declaredPart({ x: { kind: 'b', a: 1, b: 2 } }, object({ x: { oneOf } })).dropped).toEqual(['x.a']);
  });

  it('stay in an object that takes any', () => {
    const schema = object({
      free: { type: 'object' },
      map: object({ a: {} }, { additionalProperties: schemaOf('n') }),
    });
    expect(declaredPart({ free: { x: { y: 1 } }, map: { b: { n: 1, m: 2 } } }, schema).dropped).toEqual([
      'map.b.m',
    ]);
  });
});
