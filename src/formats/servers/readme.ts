import { formatJson } from '../../schema/json.ts';
import { oneLine } from './one-line.ts';
import type { Project } from './project.ts';
import template from './readme-template.txt?raw';

/** What the README says differently for Node and for Python. */
export type Instructions = Record<
  'needs' | 'install' | 'start' | 'test' | 'command' | 'script' | 'pinning',
  string
>;

export function readme({ name, tools, notes }: Project, instructions: Instructions): string {
  const script = `/path/to/server/${instructions.script}`;
  // A desktop client names no user, and without one User stores would end with the connection.
  const hasUserStores = tools.some(({ stores = [] }) => stores.some(({ scope }) => scope === 'user'));
  const args = hasUserStores ? [script, '--user', 'me'] : [script];
  const launch = { command: instructions.command, args };
  // In an indented block, what a tool's author wrote stays text.
  const told = notes.map(({ tool = '', text }) => `    ${oneLine(`${tool}: ${text}`)}\n`).join('');
  const fields: Record<string, string> = {
    ...instructions,
    name,
    args: args.join(' '),
    tools: tools.map((tool) => `- \`${tool.name}\``).join('\n'),
    notes: told && `\nTo know about this export:\n\n${told}`,
    clientJson: formatJson({ mcpServers: { [name]: launch } }),
    vsCodeJson: formatJson({ servers: { [name]: { type: 'stdio', ...launch } } }),
  };
  return template.replace(/\{\{(\w+)\}\}/g, (_, field: string) => fields[field] ?? '');
}
