// Each file of tools/ runs in its real framework and in the page, and both must give the same.
import { readFileSync } from 'node:fs';
import { expect } from '../support/fixtures.ts';
import { zipOf } from '../support/origins.ts';
import { test } from '../wheels/fixtures.ts';
import { JAVASCRIPT_CALLS, PYTHON_CALLS } from './calls.ts';
import { askLibrary, askServer } from './real.ts';

const FILES = {
  'with_fastmcp.py': askServer,
  'with_mcp.py': askServer,
  'with_langchain.py': askLibrary,
  'with_agents.py': askLibrary,
  'with_pydantic_ai.py': askLibrary,
  'with-mcp-1.js': askServer,
  'with-mcp-2.js': askServer,
  'with-langchain.js': askLibrary,
  'with-agents.js': askLibrary,
  'with-ai.js': askLibrary,
};

const textOf = (file) => readFileSync(new URL(`tools/${file}`, import.meta.url), 'utf8');

/** With references filled in, and without what changes neither a model's view nor what is accepted. */
function essenceOf(schema, root = schema) {
  if (Array.isArray(schema)) return schema.map((each) => essenceOf(each, root));
  if (typeof schema !== 'object' || schema === null) return schema;
  const { $ref, $defs: _defs, $schema: _dialect, title: _title, ...own } = schema;
  const entries = Object.entries({ ...($ref && root.$defs[$ref.split('/').at(-1)]), ...own }).filter(
    ([key, value]) =>
      key !== 'title' &&
      // A framework's refusal of unknown inputs is compared by calling it.
      !(key === 'additionalProperties' && value === false) &&
      !(key === 'required' && value.length === 0) &&
      Math.abs(value) !== Number.MAX_SAFE_INTEGER,
  );
  return Object.fromEntries(entries.map(([key, value]) => [key, essenceOf(value, root)]));
}

function definitionOf({ description, parameters, annotations }) {
  const { description: _repeated, ...schema } = essenceOf(parameters);
  // LangChain.js lists an input that has a default as required, and takes a call without it all the same.
  const required = schema.required?.filter((name) => !('default' in schema.properties[name]));
  // Python takes the indent out of a docstring only since version 3.13.
  return {
    description: description.replace(/^ +/gm, '').trim(),
    schema: { ...schema, required },
    annotations,
  };
}

/** Spaces in JSON text, and whether a value has yet been made text, are no difference. */
function valueOf(sent) {
  try {
    return typeof sent === 'string' ? valueOf(JSON.parse(sent)) : sent;
  } catch {
    return sent;
  }
}

function outcomeOf({ ok, error, forModel }) {
  if (ok || error.masked) return { sent: forModel.replace('Tool execution error: ', '') };
  return error.kind === 'arguments' ? 'refused' : 'failed';
}

for (const [file, ask] of Object.entries(FILES)) {
  test(`${file} has the same schemas, results and refusals`, async ({ withWheels: app, run }) => {
    const [shared, table] = file.endsWith('.py') ? ['shop.py', PYTHON_CALLS] : ['shop.js', JAVASCRIPT_CALLS];
    const callsFor = (names) => names.flatMap((name) => table[name].map((values) => [name, values]));
    const real = await ask(file, callsFor);
    const names = real.definitions.map(({ name }) => name);

    const { tools, problems } = await app.read(
      'shop.zip',
      zipOf({ [file]: textOf(file), [shared]: textOf(shared) }),
    );
    expect([problems, tools.map(({ name }) => name).sort()]).toEqual([[], names.toSorted()]);
    const parsed = {};
    for (const definition of real.definitions) {
      const { name } = definition;
      const tool = (parsed[name] = await app.api(
        'parse',
        tools.find((each) => each.name === name),
      ));
      expect
        .soft(definitionOf({ ...tool, parameters: tool.inputSchema }), name)
        .toEqual(definitionOf(definition));
      // A Python server wraps a value that is no record, and a tool here does not.
      if (
        definition.outputSchema &&
        !definition.outputSchema.properties?.result &&
        definition.outputSchema.properties
      )
        expect.soft(essenceOf(tool.outputSchema), name).toEqual(essenceOf(definition.outputSchema));
    }

    for (const [index, [name, values]] of callsFor(names).entries()) {
      const done = await run(parsed[name], values);
      const [here, there] = [outcomeOf(done), real.outcomes[index]].map((outcome) =>
        typeof outcome === 'string' ? outcome : { sent: valueOf(outcome.sent) },
      );
      expect.soft(here, `${name}(${JSON.stringify(values)}) gave ${done.forModel}`).toEqual(there);
    }
    expect(real.outcomes).toEqual(expect.arrayContaining(['refused', 'failed', { sent: expect.anything() }]));
  });
}
