import type * as Ast from 'acorn';
import { asText } from '../../../schema/json.ts';
import type { Schema } from '../../../schema/types.ts';
import type { CodeParameter, NamedSchema } from '../reading.ts';
import { described, fieldsOf, objectOf, returnTypeOf, withDefault } from '../schemas.ts';
import type { FoundFunction } from './find-function.ts';
import { blockCommentBefore, commentOn, parseDoc, type Tag } from './jsdoc.ts';
import { literalValue } from './literals.ts';
import { asTypeNode } from './typed-syntax.ts';
import { isOptional, type JavaScriptTypes } from './types.ts';

export interface Signature {
  summary: string;
  parameters: Omit<CodeParameter, 'uses'>[];
  returns: Schema | undefined;
}

/** What a function's types, defaults and comments say. */
export function readSignature(
  { node, start }: FoundFunction,
  source: string,
  types: JavaScriptTypes,
): Signature {
  const comment = blockCommentBefore(source, start);
  const doc = parseDoc(comment.startsWith('/**') ? comment : '');
  const tags = withImpliedOwners(doc.tags.filter(({ title }) => /^(param|arg|argument)$/.test(title)));
  const roots = tags.filter(({ name }) => !name.includes('.'));
  const patterns = node.params.filter((pattern) => asTypeNode(pattern).name !== 'this');

  const parameters = patterns.map((pattern, index): Signature['parameters'][number] => {
    const hasDefault = pattern.type === 'AssignmentPattern';
    const target = hasDefault ? pattern.left : pattern;
    const name = target.type === 'Identifier' ? target.name : '';
    const tag = name ? roots.find((root) => root.name === name) : roots[index];
    let documented = tag && types.fieldOf(tag, tags);
    // People also document the keys of a destructured parameter as if each were a parameter.
    if (!name && patterns.length === 1 && roots.some((root) => destructures(target, root.name)))
      documented = {
        name,
        schema: objectOf(roots.map((root) => types.fieldOf(root, tags))),
        isRequired: true,
      };

    let schema = combined(types.schemaOf(asTypeNode(target).typeAnnotation), documented?.schema ?? {});
    if (name && !schema.description && pattern.loc?.start.line !== node.loc?.start.line)
      schema = described(schema, commentOn(source, pattern).summary);
    if (hasDefault) schema = withDefault(schema, literalValue(pattern.right));
    const isRequired = !hasDefault && !isOptional(asTypeNode(target)) && documented?.isRequired !== false;
    const form = target.type === 'RestElement' ? 'rest' : name ? 'plain' : 'destructured';
    return { name, form, schema, hasDefault, isRequired };
  });
  const summary = doc.tags.some(({ title }) => title === 'typedef') ? '' : doc.summary;
  return { summary, parameters, returns: returnedBy(node, doc.tags, types) };
}

function returnedBy(node: Ast.Function, tags: Tag[], types: JavaScriptTypes): Schema | undefined {
  const { returnType } = asTypeNode(node as Ast.AnyNode);
  if (returnType) return returnTypeOf(types.schemaOf(returnType));
  const tag = tags.find(({ title, type }) => /^returns?$/.test(title) && type);
  return tag && returnTypeOf(types.fieldOf(tag, []).schema);
}

/** `@param input.key` needs no `@param input` before it. */
function withImpliedOwners(tags: Tag[]): Tag[] {
  const named = new Set(tags.map(({ name }) => name));
  return tags.flatMap((tag) => {
    const [owner = ''] = tag.name.split(/\.|\[/);
    if (named.has(owner)) return [tag];
    named.add(owner);
    return [{ ...tag, name: owner, type: '', isOptional: false, default: undefined, description: '' }, tag];
  });
}

function destructures(pattern: Ast.Pattern, name: string): boolean {
  if (pattern.type !== 'ObjectPattern') return false;
  return pattern.properties.some((each) => each.type === 'Property' && asTypeNode(each.key).name === name);
}

/** The type in the code wins, and the comment adds its words. */
function combined(typed: Schema, documented: Schema): Schema {
  if (Object.keys(typed).length === 0) return documented;
  const notes = new Map(fieldsOf(documented).map(({ name, schema }) => [name, schema]));
  const fields = fieldsOf(typed).map((field): NamedSchema => ({
    ...field,
    schema: combined(field.schema, notes.get(field.name) ?? {}),
  }));
  const schema = fields.length > 0 ? { ...typed, properties: objectOf(fields).properties ?? {} } : typed;
  return withDefault(described(schema, asText(documented.description)), documented.default);
}
