// What the templates share: the imports of the main file, and the call of a tool's function.
import { relativePath } from '../../../../source/files/rename.ts';
import { importOf, lines, Names, quote } from '../literals.ts';
import { supportPath, type SupportName } from '../support.ts';
import type { ConvertedTool, FrameworkTool, PlainFunction } from '../types.ts';

/** The templates' own variables. */
const RESERVED = [
  'tool',
  'tools',
  'server',
  'input',
  'items',
  'output',
  'options',
  'config',
  'ctx',
  'json',
  'blocks',
  'z',
  'toResult',
  'toContent',
  'asText',
  'withContext',
  'toModelOutput',
  'McpServer',
  'serveStdio',
];

/** For a README. */
export const CONVERSATION = `// Keep one for each conversation. The tools' context and memory are stored in it.
const conversation = { metadata: { user_id: 'u1' } };`;

export class MainFile {
  readonly #support: Set<SupportName>;
  readonly #names = new Names(RESERVED);
  /** By specifier, and then by export. */
  readonly #imports = new Map<string, Map<string, string>>();
  readonly #declaresToText: boolean;

  /** If none of `tools` needs `support/json.ts`, the file does without it. */
  constructor(support: Set<SupportName>, tools?: ConvertedTool[]) {
    this.#support = support;
    this.#declaresToText = !!tools?.every(({ givesOnlyJson }) => givesOnlyJson);
  }

  /** For a name of the framework, which is reserved. */
  fromPackage(specifier: string, name: string): string {
    return this.#import(specifier, name, () => name);
  }

  helper(support: SupportName, name: string): string {
    this.#support.add(support);
    return this.fromFile(supportPath(support), name);
  }

  fromFile(path: string, name: string): string {
    return this.#import(relativePath('', path), name, () => this.#names.claim(name));
  }

  /** The function that makes a model's text of a result. */
  toText(): string {
    return this.#declaresToText ? 'asText' : this.helper('json', 'toText');
  }

  /** Those that a file which calls `toText` must declare. */
  functions(): string | false {
    return (
      this.#declaresToText &&
      "function asText(result: unknown) { return typeof result === 'string' ? result : JSON.stringify(result ?? null); }"
    );
  }

  ownTool({ path, exported, selector }: FrameworkTool): string {
    return this.fromFile(path, exported) + selector;
  }

  /** The schema of what a model sends. */
  schemaOf({ tool, code }: ConvertedTool<PlainFunction>): string {
    const schema = this.fromFile(code.path, code.schema);
    if (!tool.batch) return schema;
    return `${this.fromPackage('zod', 'z')}.object({ items: z.array(${schema}).describe("The arguments of each call.") })`;
  }

  /**
   * A function that gives what `finish` makes of the JSON for the model. `conversation` has its second parameter, and
   * the way from that to the conversation.
   */
  handlerOf(
    converted: ConvertedTool<PlainFunction>,
    conversation: () => [parameter: string, code: string],
    finish: (json: string) => string,
  ): string {
    const { tool, code, support } = converted;
    const [parameter, given] = support.has('conversation') ? conversation() : [];
    let json = `await ${this.fromFile(code.path, code.run)}(${code.takesInput ? 'input' : ''})`;
    if (!converted.givesOnlyJson) json = `${this.helper('json', 'toJson')}(${json})`;
    if (support.has('content')) json = `${this.helper('content', 'unlessError')}(${json})`;
    if (given) json = `await ${this.helper('conversation', 'inConversation')}(${given}, async () => ${json})`;
    if (code.forModel) json = `${this.fromFile(code.path, code.forModel)}(${json})`;
    if (tool.batch) json = `await ${this.helper('batch', 'forEachItem')}(items, async (input) => ${json})`;
    const first = tool.batch ? '{ items }' : code.takesInput ? 'input' : parameter && '_input';
    return `async (${[first, parameter].filter(Boolean).join(', ')}) => ${finish(json)}`;
  }

  /** Call it last. `first` are support files that must load before any tool. */
  imports(...first: SupportName[]): string {
    for (const name of first) this.#support.add(name);
    const isOwn = (specifier: string): number =>
      Number(specifier.startsWith('.')) + Number(specifier.startsWith('./support/'));
    const sorted = [...this.#imports].sort(([one], [other]) => isOwn(one) - isOwn(other));
    return lines(
      ...first.map((name) => `import ${quote(relativePath('', supportPath(name)))};`),
      ...sorted.map(([specifier, names]) => importOf(specifier, ...names)),
    );
  }

  #import(specifier: string, name: string, claim: () => string): string {
    const names = this.#imports.get(specifier) ?? new Map<string, string>();
    const local = names.get(name) ?? claim();
    this.#imports.set(specifier, names.set(name, local));
    return local;
  }
}

/** The support files that the framework's own tools need loaded, since their files are not changed. */
export function loadedFirst(tools: ConvertedTool[]): SupportName[] {
  return tools.some(({ code, support }) => code.kind !== 'function' && support.has('env')) ? ['env'] : [];
}

export function isFunctionTool(tool: ConvertedTool): tool is ConvertedTool<PlainFunction> {
  return tool.code.kind === 'function';
}

/** One entry to a line, which Prettier then keeps. */
export function expanded(object: string): string {
  return object.replace('{', '{\n');
}
