// The files with which `tsc` and other editors know what the page gives a tool's code.
import { ANY, type Field, type ObjectShape } from '../../language/shapes.ts';
import { isAlwaysThere, typesOf, type ToolTypes } from '../../language/tool-types.ts';
import { OWN_SOURCE } from '../../language/types.ts';
import { inputDeclarations, sharedDeclarations, typeOf } from '../../language/typescript/declarations.ts';
import { formatJson } from '../../schema/json.ts';
import { modulesAmong } from '../../tool/files.ts';
import type { Files, Tool } from '../../tool/types.ts';
import { DECLARATIONS, GENERATED_MARK, TSCONFIG } from './layout.ts';
import globals from './globals.d.ts.txt?raw';

const CONFIG = {
  compilerOptions: {
    target: 'ESNext',
    lib: ['ESNext'],
    types: [],
    module: 'Preserve',
    moduleResolution: 'Bundler',
    moduleDetection: 'force',
    allowJs: true,
    checkJs: false,
    allowImportingTsExtensions: true,
    resolveJsonModule: true,
    experimentalDecorators: true,
    strict: false,
    skipLibCheck: true,
    noEmit: true,
  },
  // The tools and what they import, and not the rest of a repository.
  include: ['*.ts', '*.js'],
};

const CONFIG_TEXT = `${GENERATED_MARK} It is written once, so you can edit it.\n${formatJson(CONFIG)}\n`;
const HEADER = `${GENERATED_MARK} Do not edit it: it is renewed when the tools change.\n// @ts-nocheck`;

const IMPORTED_PACKAGE =
  /\b(?:from|import|require)[ (]*["']((?:node:|@[\w.-]+\/)?\w[\w.-]*)(?:\/[\w./-]*)?["']/g;

/**
 * By path, and none for a project with no JavaScript or TypeScript. A person's own tsconfig.json decides which
 * packages and web APIs there are, so with one of those only what Toolwright adds is declared.
 */
export function typeFiles(given: Tool[], files: Files, hasOwnConfig: boolean): Map<string, string> {
  const tools = given
    .filter(({ language }) => language === 'javascript' || language === 'typescript')
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  if (tools.length === 0) return new Map();

  const each = new Map(tools.map((tool) => [tool.name, typesNamedAfter(tool)]));
  const all = merged([...each.values()]);
  const inputs = Array.from(each, ([name, { input }]) => `    ${JSON.stringify(name)}: ${typeOf(input)};`);
  const code = [
    ...tools.map(({ source = '' }) => source),
    ...modulesAmong(files, 'javascript').map(([, text]) => text),
  ];
  const parts = [
    HEADER,
    `declare namespace Toolwright {\n  /** The inputs of each tool, by its name. */\n  interface Inputs {\n${inputs.join('\n')}\n  }\n}`,
    tidy(sharedDeclarations(all)),
    tidy(inputDeclarations(all)),
    'declare function print(...values: any[]): void;',
    ...(hasOwnConfig ? [] : [globals.trim(), packageDeclarations(code)]),
  ];
  const texts = new Map([[DECLARATIONS, `${parts.filter(Boolean).join('\n\n')}\n`]]);
  return hasOwnConfig ? texts : texts.set(TSCONFIG, CONFIG_TEXT);
}

/** The objects of all tools are declared side by side. */
function typesNamedAfter(tool: Tool): ToolTypes {
  const types = typesOf({ tool, path: OWN_SOURCE }, 'typescript');
  const prefix = tool.name.replace(/^\d|\W/g, (sign) => `$${sign.charCodeAt(0)}$`);
  for (const object of types.objects) object.name = `${prefix}_${object.name}`;
  return types;
}

/** TypeScript has one global scope for the whole folder. */
function merged(all: ToolTypes[]): ToolTypes {
  const fields = byName(all.flatMap(({ input }) => input.fields.map((field) => [field.name, field])));
  const input: ObjectShape = {
    kind: 'object',
    name: 'AnyInput',
    fields: [...fields.values()],
    others: ANY,
    isClosed: false,
  };
  const stores: ToolTypes['stores'] = new Map();
  for (const [name, shape] of all.flatMap((types) => [...types.stores]))
    stores.set(name, stores.get(name) ?? shape);
  return {
    input,
    variables: byName(all.flatMap(({ variables }) => [...variables])),
    env: [...byName(all.flatMap(({ env }) => env.map((field) => [field.name, field]))).values()],
    stores,
    result: ANY,
    objects: [...all.flatMap(({ objects }) => objects), input],
  };
}

/** A name to which two tools give different types has any type. */
function byName(entries: [string, Field][]): Map<string, Field> {
  const fields = new Map<string, Field>();
  for (const [name, field] of entries) {
    const first = fields.get(name) ?? field;
    fields.set(name, {
      ...first,
      shape: typeOf(first.shape) === typeOf(field.shape) ? first.shape : ANY,
      description: first.description === field.description ? first.description : '',
      isRequired: isAlwaysThere(first) || isAlwaysThere(field),
    });
  }
  return fields;
}

/** A pattern is used only where a package is not installed, so one that is has its own types. */
function packageDeclarations(code: string[]): string {
  const names = code.flatMap((text) => Array.from(text.matchAll(IMPORTED_PACKAGE), ([, name = '']) => name));
  return [...new Set(names)]
    .sort()
    .map((name) => (name === 'zod' ? zodDeclaration(code) : `declare module '${name}*';`))
    .join('\n');
}

/** A module that is declared without a body has no types, and most Zod tools use `z.infer`. */
function zodDeclaration(code: string[]): string {
  const used = code.flatMap((text) => text.match(/(?<=\bz\.)\w+|\bZod\w+/g) ?? []);
  const members = [...new Set(used)]
    .sort()
    .map((name) => `untyped as ${name}`)
    .join(', ');
  return `declare module 'zod*' {
  const untyped: any;
  type untyped<First = any, Second = any, Third = any> = any;
  namespace z {
    export { ${members} };
  }
  export { z, z as default, ${members} };
}`;
}

/** So that git finds no space at the end of a line. */
function tidy(text: string): string {
  return text
    .replace(/ +$/gm, '')
    .replace(/\n{2,}/g, '\n')
    .trim();
}
