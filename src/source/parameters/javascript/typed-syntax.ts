import type { AnyNode, Program } from 'acorn';
import { TypeScriptParser } from '../../javascript/parse.ts';

/** A node of TypeScript's own syntax, for which the plugin ships no types. */
export interface TypeNode {
  type: string;
  start: number;
  end: number;
  name?: string;
  id?: TypeNode;
  key?: AnyNode;
  computed?: boolean;
  optional?: boolean;
  operator?: string;
  literal?: AnyNode;
  initializer?: AnyNode;
  declaration?: TypeNode | null;
  declarations?: TypeNode[];
  init?: TypeNode | null;
  body?: { body: TypeNode[] };
  members?: TypeNode[];
  extends?: TypeNode[];
  expression?: TypeNode;
  types?: TypeNode[];
  typeName?: TypeNode;
  exprName?: TypeNode;
  objectType?: TypeNode;
  indexType?: TypeNode;
  elementType?: TypeNode;
  elementTypes?: TypeNode[];
  typeAnnotation?: TypeNode;
  returnType?: TypeNode;
  typeArguments?: { params: TypeNode[]; end: number };
  typeParameters?: { params: TypeNode[] };
}

/** The tree with its types. Code that runs can still be beyond this parser, and then has none. */
export function parseTyped(source: string): Program | undefined {
  try {
    return TypeScriptParser.parse(source, {
      ecmaVersion: 2025,
      sourceType: 'module',
      allowReturnOutsideFunction: true,
      locations: true,
      ranges: true,
    });
  } catch {
    return undefined;
  }
}

export function asTypeNode(node: AnyNode): TypeNode {
  return node as unknown as TypeNode;
}

/** Reads the text between a JSDoc tag's braces, in TypeScript's notation or Closure's. */
export function parseDocType(text: string): TypeNode | undefined {
  const type = text
    .replace(/=$/, '')
    .replace(/^\?(.+)/s, '$1 | null')
    .replace(/^!/, '')
    .replaceAll('.<', '<')
    .replace(/(?<=^|[<,:]\s?)\*/g, 'any');
  const [alias] = parseTyped(`type T = ${type}`)?.body ?? [];
  return alias && asTypeNode(alias).typeAnnotation;
}
