import { change } from '../../source/adapt/notes.ts';
import type { CodeLanguage } from '../../tool/types.ts';
import { definitionReader } from '../providers/read.ts';
import { NO_TOOL, refusal } from '../reading/refusals.ts';
import type { Format, ReadResult, ReadServices } from '../types.ts';
import { Collector } from './collector.ts';
import { languageOf, nameFromFile } from './language.ts';
import { adaptWithinLimit, collect } from './read.ts';

/** Functions or a script of no framework. It takes any code, so it comes last in the table. */
export const plainCode: Format = {
  async readSource(file, services) {
    const language = languageOf(file);
    if (!language) return undefined;
    const name = nameFromFile(file);
    const definitions = await definitionsIn(file.text, language, services);
    const defined = definitions?.tools.map((tool) => tool.name) ?? [];
    const collector = new Collector({ label: 'the file' });
    await collect({ kind: 'plain', source: file.text, language, name, defined }, collector, services, name);
    if (definitions) return withDefinitions(collector.result, definitions);
    const { tools, problems } = collector.result;
    return {
      ...(tools.length + problems.length > 0 ? collector.result : refusal(NO_TOOL)),
      isPlainCode: true,
    };
  },
};

/** Code that calls a provider's API spells out its tools' definitions, often beside their functions. */
async function definitionsIn(
  source: string,
  language: CodeLanguage,
  services: ReadServices,
): Promise<ReadResult | undefined> {
  if (!/\b(parameters|input_schema|inputSchema)["']? ?:/.test(source)) return undefined;
  const read = await adaptWithinLimit({ kind: 'literals', source, language }, services);
  const { literals = [] } = read.ok ? read.value : {};
  return definitionReader(() => true)({
    value: literals.map(({ value }) => value),
    lineOf: ([index]) => literals[Number(index)]?.line ?? 1,
  });
}

function withDefinitions(code: ReadResult, definitions: ReadResult): ReadResult {
  const tools = new Map(code.tools.map((tool) => [tool.name, tool]));
  const text = 'Its description and inputs are those of the definition in the file.';
  const notes = definitions.tools.flatMap(({ name }) =>
    tools.has(name) ? { tool: name, ...change(text) } : [],
  );
  for (const definition of definitions.tools)
    tools.set(definition.name, { ...tools.get(definition.name), ...definition });
  return {
    tools: [...tools.values()],
    problems: [...code.problems, ...definitions.problems],
    notes: [...notes, ...(code.notes ?? []), ...(definitions.notes ?? [])],
  };
}
