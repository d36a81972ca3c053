import { change, limit, noteOn } from '../../source/survey/notes.ts';
import type { FoundTool, Note } from '../../source/survey/types.ts';
import { checkTool } from '../../tool/check.ts';
import { codeOf } from '../../tool/files.ts';
import { LIMIT_RANGES, MAX_TOOLS_IN_FILE } from '../../tool/limits.ts';
import { freeName, validName } from '../../tool/name.ts';
import type { RunError, Tool } from '../../tool/types.ts';
import type { ImportNote, ReadResult } from '../types.ts';
import { variablesOf } from './variables.ts';

const MAKES_REQUESTS =
  /\bfetch ?\(|\b(node-fetch|axios|requests|httpx2?|aiohttp|urllib3|urlopen|urllib\.request)\b/;
/** Only a text that begins with a URL counts, which leaves out links in prose. */
const QUOTED_URL = /["'`](https?:\/\/[\w.-]+(?::\d+)?)(?=[/?#"'`]|\$?\{)/g;

export interface Origin {
  label: string;
  /** How long it lets a tool run. `undefined` if the code has no known origin. */
  timeoutMs?: number;
}

const LONGEST_MS = LIMIT_RANGES.timeoutMs.max;

/** Gathers the tools of one file, and gives each its variables, hosts and time limit. */
export class Collector {
  readonly result: ReadResult & { notes: ImportNote[] } = { tools: [], problems: [], notes: [] };
  readonly #names = new Set<string>();
  readonly #origin: Origin;

  constructor(origin: Origin) {
    this.#origin = origin;
  }

  add({ fields, notes }: FoundTool): void {
    if (this.#names.size >= MAX_TOOLS_IN_FILE)
      return this.refuse(fields.name, 'The file holds too many tools.');
    const name = freeName(validName(fields.name), (taken) => this.#names.has(taken));
    const { variables: declared = [], hosts: _given, ...own } = fields;
    const source = codeOf(fields);
    const variables = variablesOf(declared, source);
    const hosts =
      fields.hosts ??
      hostsOf(
        source,
        variables.map((variable) => variable.default),
      );
    const time = source ? this.#timeLimit(fields, source) : undefined;
    const checked = checkTool({
      formatVersion: 1,
      inputSchema: { type: 'object' },
      ...own,
      name,
      ...(time && { limits: { timeoutMs: time.timeoutMs } }),
      ...(variables.length > 0 && { variables }),
      ...(hosts.length > 0 && { hosts }),
    });
    if (!checked.ok) return this.refuse(name, checked.error.map(({ message }) => message).join(' '));

    const hadValue = (name: string): boolean => declared.some((each) => each.name === name && each.default);
    const all = [
      ...(name === fields.name || !fields.name
        ? []
        : [change(`Renamed from "${fields.name.slice(0, 200)}".`)]),
      ...notes,
      ...noteOn(
        variables.map(({ name, secret }) => (secret ? `${name} (secret)` : name)),
        (list) => change(`Its settings are now variables: ${list}.`),
      ),
      ...noteOn(
        variables.filter(({ name, secret }) => secret && hadValue(name)).map(({ name }) => name),
        (list) =>
          limit(
            `The file gives a value for ${list}. A secret has no default here: set it, and keep it out of the code.`,
          ),
      ),
      ...noteOn(hosts, (list) => change(`It asks to reach ${list}.`)),
      ...noteOn(fields.packages ?? [], (list) => change(`It names the packages ${list}.`)),
      ...(time ? [time.note] : []),
    ];
    this.#names.add(name);
    this.result.tools.push(checked.value);
    this.result.notes.push(...all.map((note) => ({ tool: name, ...note })));
  }

  /** `name` is empty if the error is the whole file's. */
  refuse(name: string, reason: string | Pick<RunError, 'message' | 'line'>): void {
    const { message, line } = typeof reason === 'string' ? { message: reason, line: undefined } : reason;
    const short = name.slice(0, 60);
    const place = line ? `Line ${line}${short && ` (${short})`}` : short;
    this.result.problems.push(place ? `${place}: ${message}` : message);
  }

  #timeLimit({ limits }: Partial<Tool>, source: string): { timeoutMs: number; note: Note } | undefined {
    const { label, timeoutMs: usual } = this.#origin;
    const wanted = limits?.timeoutMs ?? usual;
    const longest = `The time limit is ${LONGEST_MS / 1000} s, the longest that Toolwright allows`;
    if (wanted === undefined)
      return makesRequests(source)
        ? { timeoutMs: LONGEST_MS, note: change(`${longest}, since it makes requests.`) }
        : undefined;
    if (wanted <= LONGEST_MS)
      return { timeoutMs: wanted, note: change(`Kept the time limit of ${wanted / 1000} s.`) };
    const there = wanted === Infinity ? '' : ` In ${label} it had ${wanted / 1000} s.`;
    return { timeoutMs: LONGEST_MS, note: change(`${longest}.${there}`) };
  }
}

function makesRequests(source: string): boolean {
  return MAKES_REQUESTS.test(source);
}

/** The hosts that code names, itself or in the defaults of its variables. */
function hostsOf(source: string, defaults: unknown[]): string[] {
  if (!makesRequests(source)) return [];
  const code = source.split('\n').filter((line) => !/^\s*(#|\/\/|\/?\*)/.test(line));
  const urls = [...code, JSON.stringify(defaults)].join('\n').matchAll(QUOTED_URL);
  // One that ends in a dot or a dash goes on in a variable.
  const complete = Array.from(urls, ([, url = '']) => url).filter((url) => /\w$/.test(url));
  return [...new Set(complete.filter((url) => URL.canParse(url)).map((url) => new URL(url).host))];
}
