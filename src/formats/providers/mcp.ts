import { asObject, asText, sameJson } from '../../schema/json.ts';
import { parseJsonText } from '../../schema/json-text.ts';
import { MAX_FILE_DEPTH } from '../../schema/limits.ts';
import { refusal } from '../reading/refusals.ts';
import type { JsonFile, ReadResult } from '../types.ts';
import type { WritableFormat } from '../writable.ts';
import { mcpFields, reportRefusedNames } from './mcp-fields.ts';
import { definitionReader } from './read.ts';
import { providerWriter } from './write.ts';

const readDefinitions = definitionReader(
  (definition, under) => 'inputSchema' in definition && under !== 'toolSpec',
);

export const mcp: WritableFormat = {
  label: 'MCP',
  summary: 'The definitions as an MCP server lists them, without code.',

  read: readResponse,

  /** Over HTTP, a response comes as a stream of events. */
  readSource({ text }) {
    const event = /^\s*(event|id|data):/.test(text) ? /^data: ?(\{.*"tools".*)$/m.exec(text) : null;
    const parsed = parseJsonText(event?.[1] ?? '', { maxDepth: MAX_FILE_DEPTH, lenient: false });
    const lineOf = (): number => text.slice(0, event?.index).split('\n').length;
    return Promise.resolve(parsed.ok ? readResponse({ value: parsed.value.value, lineOf }) : undefined);
  },

  ...providerWriter({
    provider: 'MCP',
    suffix: 'mcp',
    define(shown, report, tool) {
      reportRefusedNames(shown, report);
      // One such schema would make an older client refuse the whole list.
      const isPortable = !shown.outputSchema || shown.outputSchema.type === 'object';
      if (!isPortable)
        report(
          'loss',
          'Its output schema is left out: before MCP 2026-07-28 it had to be that of an object.',
        );
      return {
        ...shown,
        outputSchema: isPortable ? shown.outputSchema : undefined,
        ...mcpFields(tool, report),
      };
    },
    gather: (tools) => ({ tools }),
  }),
};

function readResponse(file: JsonFile): ReadResult | undefined {
  const response = asObject(file.value);
  if (response.jsonrpc && response.error)
    return refusal(`This response holds an error, and no tools: ${asText(asObject(response.error).message)}`);
  const { tools, nextCursor } = asObject(response.result ?? response);
  const read = readDefinitions(file);
  if (!read)
    return sameJson(tools, []) && !response.functions ? refusal('The list of tools is empty.') : undefined;
  if (nextCursor)
    read.problems.push('This is one page of the list. Ask the server for the next with its "nextCursor".');
  return read;
}
