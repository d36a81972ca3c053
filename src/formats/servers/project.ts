// What the two servers' zips have in common.
import { strToU8, zipSync } from 'fflate';
import { formatJson } from '../../schema/json.ts';
import { DEVICE_NAME } from '../../tool/check-files.ts';
import { toolFileText } from '../../tool/file.ts';
import { codeOf } from '../../tool/files.ts';
import { freeName } from '../../tool/name.ts';
import { offered } from '../../tool/offered.ts';
import { withSharedStores } from '../../tool/stores.ts';
import type { Tool } from '../../tool/types.ts';
import { reportRefusedNames } from '../providers/mcp-fields.ts';
import type { ExportNote, Reporter, Written } from '../writable.ts';
import { envExample, oneLine } from './env-example.ts';
import template from './readme-template.txt?raw';
import { listed, whyNotServed, type ServerLanguage } from './served.ts';

/** What the README says differently for Node and for Python. */
type Instructions = Record<'needs' | 'install' | 'start' | 'test' | 'command' | 'script' | 'pinning', string>;

export interface Project {
  /** Safe in a shell, as a file's name and as a package's. */
  name: string;
  tools: Tool[];
  notes: ExportNote[];
}

interface Platform {
  suffix: string;
  files: Record<string, string>;
  notices: string;
  ignored: string[];
  instructions: Instructions;
}

const MAX_NAMED = 10;
/** The same tools give the same bytes. */
const FILE_TIME = new Date(2000, 0, 1);

/** Throws if the server could run none of them. */
export function chooseTools(given: Tool[], runs: ServerLanguage): Project {
  const served = new Map<string, Tool>();
  const notes: ExportNote[] = [];
  for (const tool of given) {
    const reason = whyNotServed(tool, runs, served);
    const report: Reporter = (kind, text) => notes.push({ tool: tool.name, kind, text });
    if (reason) {
      report('loss', `Left out. ${reason}`);
      continue;
    }
    served.set(tool.name, tool);
    listed(tool, report);
    reportRefusedNames(offered(tool), report);
  }
  const leftOut = given.filter((tool) => served.get(tool.name) !== tool && tool.stores);
  const [first, ...others] = Array.from(served.values(), (tool) => withScopesFrom(leftOut, tool, notes));
  if (!first) throw new Error(whyNothing(given, runs));

  const words = others.length === 0 ? first.name.toLowerCase().match(/[a-z\d]+/g) : null;
  return { name: words?.join('-').slice(0, 40) ?? 'toolwright-tools', tools: [first, ...others], notes };
}

/** A store keeps its scope even if the tool that declares it is left out. */
function withScopesFrom(leftOut: Tool[], tool: Tool, notes: ExportNote[]): Tool {
  const relevant = leftOut.map(({ name, stores = [] }) => ({
    name,
    stores: stores.filter((store) => codeOf(tool).includes(store.name)),
  }));
  const shared = withSharedStores(tool, relevant);
  if (shared.ok) return shared.value;
  notes.push({ tool: tool.name, kind: 'change', text: `${shared.error} Until then its scope is Session.` });
  return tool;
}

function whyNothing(tools: Tool[], runs: ServerLanguage): string {
  const reasons = tools
    .slice(0, MAX_NAMED)
    .map((tool) => `${tool.name}: ${whyNotServed(tool, runs, new Map()) ?? ''}`);
  const more = tools.length > MAX_NAMED ? [`And ${tools.length - MAX_NAMED} more.`] : [];
  return ['This server would have no tool.', ...reasons, ...more].join(' ');
}

export function zipProject(
  project: Project,
  { suffix, files: fixed, notices, ignored, instructions }: Platform,
): Written {
  const example = envExample(project.tools);
  const notes = [...project.notes, ...example.notes];
  const guide = readme({ ...project, notes }, instructions);
  const files = Object.entries({
    'README.md': guide,
    '.env.example': example.text,
    '.gitignore': `${['.env', 'memory.json*', ...ignored].join('\n')}\n`,
    ...toolFiles(project.tools),
    'third-party-notices.txt': notices,
    ...fixed,
  });
  const zip = zipSync(Object.fromEntries(files.map(([path, text]) => [path, strToU8(text)])), {
    mtime: FILE_TIME,
  });
  // The runner's folders are the same in every export, so each gets one line.
  const paths = new Set(files.map(([path]) => path.replace(/^(?!tools\/)([^/]+\/).+/, '$1')));
  return {
    file: new File([zip], `${project.name}-mcp-${suffix}.zip`, { type: 'application/zip' }),
    notes,
    held: project.tools.map(({ name }) => name),
    preview: `${[...paths].join('\n')}\n\n${guide}`,
  };
}

/** Names that differ only in case would be one file on macOS and Windows. */
function toolFiles(tools: Tool[]): Record<string, string> {
  const taken = new Set<string>();
  const files = tools.map((tool) => {
    const name = freeName(tool.name.replace(DEVICE_NAME, '_$&'), (other) => taken.has(other.toLowerCase()));
    taken.add(name.toLowerCase());
    return [`tools/${name}.tool.json`, toolFileText([tool])] as const;
  });
  return Object.fromEntries(files);
}

function readme({ name, tools, notes }: Project, instructions: Instructions): string {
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
