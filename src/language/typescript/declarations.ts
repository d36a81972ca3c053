// A tool's types, as TypeScript declarations.
import { HIDDEN } from '../document.ts';
import type { Field, ObjectShape, Shape } from '../shapes.ts';
import { DESCRIPTIONS, isAlwaysThere, type ToolTypes } from '../tool-types.ts';

export const SCHEMA_FILE = '/tool.d.ts';
export const INPUTS_FILE = '/inputs.d.ts';

/** The namespace keeps the schema's names apart from the code's and the language's. */
const NAMESPACE = `${HIDDEN}__`;

export function typeOf(shape: Shape): string {
  switch (shape.kind) {
    case 'integer':
      return 'number';
    case 'literal':
      return JSON.stringify(shape.value);
    case 'array':
      return `(${typeOf(shape.items)})[]`;
    case 'union':
      return shape.options.map(typeOf).join(' | ');
    case 'object':
      return `${NAMESPACE}.${shape.name}`;
    default:
      return shape.kind;
  }
}

/** What every module has. */
export function sharedDeclarations({ objects, env, stores }: ToolTypes): string {
  const records = Array.from(stores, ([name, shape]) => `${quoted(name)}: ${shape ? typeOf(shape) : 'any'};`);
  const variables = env.map((field) => property(field, true)).join('\n');
  return `
declare namespace ${NAMESPACE} {
  ${objects.map(declareObject).join('\n')}
  interface $Stores { ${records.join('\n')} }
  type $Name = keyof $Stores | (string & {});
  type $Record<Name> = Name extends keyof $Stores ? $Stores[Name] : any;
}
declare namespace NodeJS {
  interface ProcessEnv {
    ${env.map((field) => property({ ...field, shape: { kind: 'string' } }, true)).join('\n')}
    [name: string]: string;
  }
}
${comment(DESCRIPTIONS.env)} declare var env: { ${variables} [name: string]: string };
${comment(DESCRIPTIONS.context)} declare var context: { [key: string]: any };
${comment(DESCRIPTIONS.memory)} declare var memory: {
  ${comment(DESCRIPTIONS.get_content)}
  get_content<Name extends ${NAMESPACE}.$Name>(store: Name, projections?: object | string | null): Promise<${NAMESPACE}.$Record<Name> | null>;
  ${comment(DESCRIPTIONS.set_content)}
  set_content<Name extends ${NAMESPACE}.$Name>(store: Name, data: { [Key in keyof ${NAMESPACE}.$Record<Name>]?: unknown } | Record<string, any>): Promise<void>;
  ${comment(DESCRIPTIONS.delete_content)}
  delete_content(store: ${NAMESPACE}.$Name): Promise<void>;
};`;
}

/** What only the tool's own source has. */
export function inputDeclarations({ input, variables }: ToolTypes): string {
  const whole = ['input', '$input'].filter((name) => !variables.has(name));
  return [
    ...whole.map((name) => `${comment(DESCRIPTIONS.input)} declare var ${name}: ${typeOf(input)};`),
    ...Array.from(variables, ([name, field]) => {
      const type = `${typeOf(field.shape)}${isAlwaysThere(field) ? '' : ' | undefined'}`;
      return `${comment(field.description)} declare var ${name}: ${type};`;
    }),
  ].join('\n');
}

/** An alias, since an interface cannot be passed as a `Record`. */
function declareObject({ name, fields, others }: ObjectShape): string {
  const properties = fields.map((field) => property(field, isAlwaysThere(field)));
  return `type ${name} = { ${properties.join('\n')} ${others ? `[key: string]: ${typeOf(others)}` : ''} };`;
}

function property({ name, shape, description }: Field, isThere: boolean): string {
  return `\n${comment(description)} ${quoted(name)}${isThere ? '' : '?'}: ${typeOf(shape)};`;
}

function quoted(name: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name);
}

/** A zero-width space keeps the text from ending the comment, and an at sign from starting a tag. */
function comment(text: string): string {
  return text && `/** ${text.replaceAll('*/', '*\u200b/').replaceAll('@', '\u200b@')} */`;
}

/** Text of the service's, as the person should read it. */
export function readable(text: string): string {
  return text.replaceAll(`${NAMESPACE}.`, '').replaceAll('\u200b', '').replaceAll('/project/', './');
}
