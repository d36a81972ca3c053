import { formatJson } from '../../schema/json.ts';
import { declaredInputs } from '../../schema/references.ts';
import { providersRefusingInputName, providersRefusingToolName } from '../../tool/advice/providers.ts';
import { freeName } from '../../tool/name.ts';
import { offered, type OfferedTool } from '../../tool/offered.ts';
import type { Tool } from '../../tool/types.ts';
import type { ExportNote, Reporter, WritableFormat } from '../writable.ts';
import { plainSchema } from './schema/plain.ts';

/** Leaves room for a number within the shortest limit, which is 64. */
const RENAMED_LENGTH = 58;

export interface ProviderWriter<Definition> {
  /** As the rules for names know it. */
  provider: string;
  /** For the name of the file. */
  suffix: string;
  /** The most tools that one request holds. */
  most?: number;
  /** `shown` has a name that the provider takes, and a plain schema. */
  define: (shown: OfferedTool, report: Reporter, tool: Tool) => Definition;
  /** The content of the file, if that is not just the list. It reports what holds for all tools together. */
  gather?: (definitions: Definition[], report: Reporter) => unknown;
}

/** The writing side of a format that shows tools to a model. It starts from `offered`, so nothing private gets in. */
export function providerWriter<Definition>(
  writer: ProviderWriter<Definition>,
): Pick<WritableFormat, 'group' | 'write' | 'review'> {
  return {
    group: 'Definitions for a model',
    review: (tools) => convert(tools, writer).notes,
    write(tools) {
      const { content, notes } = convert(tools, writer);
      const name = `${(tools.length === 1 && tools[0]?.name) || 'tools'}.${writer.suffix}.json`;
      return { file: new File([`${formatJson(content)}\n`], name, { type: 'application/json' }), notes };
    },
  };
}

function convert<Definition>(
  tools: Tool[],
  { provider, most = Infinity, define, gather = (definitions) => definitions }: ProviderWriter<Definition>,
): { content: unknown; notes: ExportNote[] } {
  const notes = new Map<string, ExportNote>();
  const reporter =
    (tool?: string): Reporter =>
    (kind, text) =>
      notes.set(`${tool ?? ''} ${text}`, { tool, kind, text });
  const nameFor = namer(tools, provider);

  const definitions = tools.map((tool) => {
    const report = reporter(tool.name);
    const shown = offered(tool);
    for (const input of declaredInputs(shown.inputSchema).keys()) {
      if (providersRefusingInputName(input).includes(provider))
        report(
          'refusal',
          `${provider} does not take the input name "${input}". Use up to 64 letters, digits and _.`,
        );
    }
    const name = nameFor(tool.name, report);
    return define({ ...shown, name, inputSchema: plainSchema(shown.inputSchema, report) }, report, tool);
  });
  if (tools.length > most)
    reporter()('refusal', `One request holds at most ${most} tools. Send fewer at a time.`);
  return { content: gather(definitions, reporter()), notes: [...notes.values()] };
}

/** Gives each tool a name that the provider takes and that no other has, which is its own wherever it can be. */
function namer(tools: Tool[], provider: string): (name: string, report: Reporter) => string {
  const ownNames = new Set(tools.map(({ name }) => name));
  const given = new Set<string>();
  const isRefused = (name: string): boolean => providersRefusingToolName(name).includes(provider);

  return (own, report) => {
    let name = own;
    if (isRefused(own) || given.has(own)) {
      const plain = own.replace(/[^\w-]/g, '_').slice(0, RENAMED_LENGTH);
      name = freeName(
        isRefused(plain) ? `_${plain}` : plain,
        (other) => ownNames.has(other) || given.has(other),
      );
      const cause = given.has(own) ? 'Another tool has this name' : `${provider} does not take this name`;
      report('loss', `${cause}, so it is written as ${name}, and calls will come under that name.`);
    }
    given.add(name);
    return name;
  };
}
