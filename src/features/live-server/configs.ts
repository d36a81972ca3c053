import { mcpArguments, type Launch } from '../../call/network/bridge-protocol.ts';
import { formatJson } from '../../schema/json.ts';

export const CLIENTS = {
  desktop: 'Claude Desktop',
  code: 'Claude Code',
  cursor: 'Cursor',
  vscode: 'VS Code',
} as const;
export type ClientKind = keyof typeof CLIENTS;

export interface ClientConfig {
  /** What to do with the text. */
  instruction: string;
  text: string;
}

/** Until the command has said where it is installed. */
export function launchOnPath(port: number): Launch {
  return { command: 'toolwright', args: mcpArguments(port) };
}

export function configFor(client: ClientKind, launch: Launch): ClientConfig {
  const usual = formatJson({ mcpServers: { toolwright: launch } });
  switch (client) {
    case 'desktop':
      return {
        instruction:
          'Add this to claude_desktop_config.json (Settings, Developer, Edit Config), then restart Claude.',
        text: usual,
      };
    case 'code':
      return { instruction: 'Run this in a terminal.', text: claudeCommand(launch) };
    case 'cursor':
      return {
        instruction: 'Add this to ~/.cursor/mcp.json, or to .cursor/mcp.json in a project.',
        text: usual,
      };
    case 'vscode':
      return {
        instruction: 'Add this to .vscode/mcp.json, or run "MCP: Open User Configuration" and add it there.',
        text: formatJson({ servers: { toolwright: { type: 'stdio', ...launch } } }),
      };
  }
}

function claudeCommand({ command, args, env = {} }: Launch): string {
  const variables = Object.entries(env).flatMap(([name, value]) => ['--env', `${name}=${value}`]);
  const isWindows = /^[a-z]:\\/i.test(command);
  return ['claude', 'mcp', 'add', 'toolwright', ...variables, '--', command, ...args]
    .map((word) => quoted(word, isWindows))
    .join(' ');
}

/** On Windows, double quotes suit both shells unless PowerShell would expand what is in them. */
function quoted(word: string, isWindows: boolean): string {
  if (/^[\w=:./-]+$/.test(word)) return word;
  if (!isWindows) return `'${word.replaceAll("'", String.raw`'\''`)}'`;
  return /[$`]/.test(word) ? `'${word.replaceAll("'", "''")}'` : `"${word}"`;
}
