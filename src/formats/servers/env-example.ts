import { VARIABLE_NAME } from '../../text/env-file.ts';
import { codeOf } from '../../tool/files.ts';
import type { Tool, Variable } from '../../tool/types.ts';
import { variablesOf } from '../code/variables.ts';
import type { ExportNote } from '../writable.ts';
import { variableNames } from './variable-names.ts';

const HEADING = `# Copy this file to .env and fill it in. An empty value leaves a default in force.

# Where memory stores are kept. Default: memory.json in this folder.
TOOLWRIGHT_MEMORY_FILE=
`;

const ON_NAMESPACES = `# A name such as LIVE__API_KEY is API_KEY in the namespace Live. Where that is empty, a tool gets
# the value of its earlier namespaces, and then that of API_KEY itself.
`;

/** Each variable that a tool declares or reads by name, and never a value. */
export function envExample(tools: Tool[]): { text: string; notes: ExportNote[] } {
  const comments = new Map<string, string[]>();
  const notes: ExportNote[] = [];
  const namesOf = variableNames(tools);
  for (const { name: tool, variables = [], namespaces, source, files } of tools) {
    const declared = variables.map((variable) => ({ secret: false, ...variable }));
    for (const variable of variablesOf(declared, codeOf({ source, files }))) {
      if (!variable.name) continue;
      const [name = ''] = namesOf({ namespaces }, variable.name);
      if (VARIABLE_NAME.test(name))
        comments.set(name, [...(comments.get(name) ?? []), commentOn(variable, tool)]);
      else {
        const text = `A .env file cannot hold the variable ${JSON.stringify(name)}. Set it in the server's environment.`;
        notes.push({ tool, kind: 'change', text });
      }
    }
  }
  const entries = Array.from(comments, ([name, lines]) => `${lines.join('\n')}\n${name}=\n`);
  const hasNamespaces = tools.some(({ namespaces = [] }) => namespaces.length > 0);
  return { text: [HEADING, ...(hasNamespaces ? [ON_NAMESPACES] : []), ...entries].join('\n'), notes };
}

function commentOn({ description, required, secret, default: value }: Variable, tool: string): string {
  const facts = [
    required && 'Required.',
    secret && 'Secret.',
    value !== undefined && `Default: ${JSON.stringify(value)}.`,
  ];
  return oneLine([`# For ${tool}.`, ...facts, description].filter(Boolean).join(' '));
}

/** People's text as it may stand in a comment: no line break of any reader's can end that. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\s]+/gu, ' ').trim();
}
