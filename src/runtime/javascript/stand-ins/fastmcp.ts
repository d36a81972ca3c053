// The npm package fastmcp.
import { partial } from '../entry-point/missing.ts';
import type { Fields, Startup } from '../entry-point/startup.ts';
import { builtInModule } from '../modules.ts';
import { outputOf, type McpResult } from './mcp-result.ts';

type Tool = Fields & { execute: (input: unknown, context: object) => unknown };

const MEDIA_SIGNATURES = {
  'image/jpeg': /^\xff\xd8/,
  'image/gif': /^GIF8/,
  'image/webp': /^RIFF.{4}WEBP/s,
  'audio/wav': /^RIFF.{4}WAVE/s,
  'audio/ogg': /^OggS/,
  'audio/flac': /^fLaC/,
};

interface FileReader {
  readFileSync: (path: string) => Uint8Array;
}

class UserError extends Error {}

export function fastMcp(startup: Startup): Fields {
  const log = (value: unknown): Promise<void> => Promise.resolve(console.log(value));
  const given = {
    log: console,
    reportProgress: log,
    streamContent: log,
    session: undefined,
    sessionId: undefined,
  };
  const context = partial(startup, 'context', given);

  function addTool(tool: Tool): void {
    async function call(input: unknown): Promise<unknown> {
      const result = await tool.execute(input, context);
      if (typeof result !== 'object' || result === null) return result ?? '';
      if ('type' in result) return outputOf({ content: [result as { type: string }] });
      return 'content' in result ? outputOf(result as McpResult) : result;
    }
    startup.register({ fields: () => tool, call });
  }

  const servesNoTool =
    'addPrompt addPrompts addResource addResources addResourceTemplate addResourceTemplates on stop';
  function FastMCP(): object {
    return partial(startup, 'FastMCP', {
      ...Object.fromEntries(servesNoTool.split(' ').map((name) => [name, () => undefined])),
      addTool,
      addTools: (tools: Tool[]) => tools.forEach(addTool),
      start: () => Promise.resolve(startup.serve()),
    });
  }
  startup.isServer = true;

  return {
    FastMCP,
    UserError,
    imageContent: (source: Source) => mediaContent('image', 'image/png', source),
    audioContent: (source: Source) => mediaContent('audio', 'audio/mpeg', source),
  };
}

interface Source {
  url?: string;
  path?: string;
  buffer?: Uint8Array;
}

async function mediaContent(type: string, usualType: string, { url, path, buffer }: Source): Promise<object> {
  const response = url === undefined ? undefined : await fetch(url);
  if (response && !response.ok) throw new Error(`Failed to fetch ${url}: status ${response.status}`);
  const read = (): Uint8Array => (builtInModule('fs') as FileReader).readFileSync(path ?? '');
  const bytes = Buffer.from(response ? new Uint8Array(await response.arrayBuffer()) : (buffer ?? read()));
  const start = bytes.toString('latin1', 0, 12);
  const [mimeType = usualType] = Object.entries(MEDIA_SIGNATURES).find(([, sign]) => sign.test(start)) ?? [];
  return { type, mimeType, data: bytes.toString('base64') };
}
