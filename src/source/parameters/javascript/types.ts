import type { AnyNode, Program } from 'acorn';
import { asArray, asObject, own } from '../../../schema/json.ts';
import type { Json, Schema } from '../../../schema/types.ts';
import { keyName } from '../../javascript/nodes.ts';
import { Expansion } from '../expansion.ts';
import type { NamedSchema } from '../reading.ts';
import {
  arrayOf,
  described,
  enumOf,
  fieldsOf,
  objectOf,
  recordOf,
  tupleOf,
  unionOf,
  withDefault,
} from '../schemas.ts';
import { builtInType } from './built-in-types.ts';
import { allDocs, commentOn, type Tag } from './jsdoc.ts';
import { literalValue } from './literals.ts';
import { asTypeNode, parseDocType, type TypeNode } from './typed-syntax.ts';

/** Turns TypeScript's types and JSDoc's into schemas. A type that it does not know allows anything. */
export class JavaScriptTypes {
  readonly #source: string;
  readonly #declarations = new Map<string, TypeNode[]>();
  readonly #constants = new Map<string, Json | undefined>();
  readonly #typedefs = new Map<string, { tag: Tag; members: Tag[] }>();
  readonly #expansion = new Expansion();
  #typeArguments = new Map<string | undefined, Schema | undefined>();
  /** A type in a JSDoc tag is parsed alone, so its positions are not the source's. */
  #isInTag = false;

  constructor(source: string, program: Program) {
    this.#source = source;
    for (const statement of program.body.map(asTypeNode)) {
      const node = statement.declaration ?? statement;
      const name = node.id?.name;
      if (name && /^TS(Interface|TypeAlias|Enum)/.test(node.type))
        this.#declarations.set(name, [...(this.#declarations.get(name) ?? []), node]);
      for (const { id, init } of node.declarations ?? [])
        if (init?.type === 'TSAsExpression')
          this.#constants.set(id?.name ?? '', literalValue(init.expression as AnyNode));
    }
    for (const { tags } of allDocs(source)) {
      let members: Tag[] = [];
      for (const tag of tags) {
        if (tag.title === 'typedef') this.#typedefs.set(tag.name, { tag, members: (members = []) });
        else if (tag.title.startsWith('prop')) members.push(tag);
      }
    }
  }

  schemaOf(node: TypeNode | undefined): Schema {
    switch (node?.type) {
      case undefined:
        return {};
      case 'TSTypeAnnotation':
      case 'TSParenthesizedType':
        return this.schemaOf(node.typeAnnotation);
      case 'TSTypeOperator':
        return node.operator === 'readonly' ? this.schemaOf(node.typeAnnotation) : {};
      case 'TSLiteralType':
        return node.literal?.type === 'TemplateLiteral'
          ? { type: 'string' }
          : enumOf([literalValue(node.literal)]);
      case 'TSArrayType':
        return arrayOf(this.schemaOf(node.elementType));
      case 'TSTupleType':
        return this.#tuple(node.elementTypes ?? []);
      case 'TSUnionType':
        return unionOf(this.#all(node.types?.filter(({ type }) => type !== 'TSUndefinedKeyword')));
      case 'TSIntersectionType':
        return intersectionOf(this.#all(node.types));
      case 'TSTypeLiteral':
        return this.#object(node.members ?? []);
      case 'TSTypeQuery':
        return this.#constant(node.exprName?.name ?? '');
      case 'TSIndexedAccessType':
        return indexed(this.schemaOf(node.objectType), this.schemaOf(node.indexType));
      case 'TSTypeReference':
      case 'TSExpressionWithTypeArguments': {
        const typeArguments = this.#all((node.typeArguments ?? node.typeParameters)?.params);
        return this.#named((node.typeName ?? node.expression)?.name ?? '', typeArguments);
      }
      default:
        return builtInType(/^TS(\w+)Keyword$/.exec(node?.type ?? '')?.[1] ?? '', []);
    }
  }

  /** A tag's field, with the members that tags such as `name.key` and `name[].key` give it. */
  fieldOf(tag: Tag, tags: Tag[]): NamedSchema {
    let schema = this.#within(true, () => this.schemaOf(parseDocType(tag.type)));
    const members = this.#members(`${tag.name}.`, tags);
    const itemMembers = this.#members(`${tag.name}[].`, tags);
    if (members.length > 0) schema = objectOf([...fieldsOf(schema), ...members]);
    if (itemMembers.length > 0) schema = arrayOf(objectOf(itemMembers));
    schema = withDefault(described(schema, tag.description), tag.default);
    return { name: tag.name, schema, isRequired: !tag.isOptional };
  }

  #members(prefix: string, tags: Tag[]): NamedSchema[] {
    return tags
      .filter(({ name }) => name.startsWith(prefix) && /^[^.]+$/.test(name.slice(prefix.length)))
      .map((tag) => ({ ...this.fieldOf(tag, tags), name: tag.name.slice(prefix.length) }));
  }

  #all(nodes: TypeNode[] = []): Schema[] {
    return nodes.map((node) => this.schemaOf(node));
  }

  #within(isInTag: boolean, build: () => Schema, typeArguments = this.#typeArguments): Schema {
    const outer = [this.#isInTag, this.#typeArguments] as const;
    [this.#isInTag, this.#typeArguments] = [isInTag, typeArguments];
    const schema = build();
    [this.#isInTag, this.#typeArguments] = outer;
    return schema;
  }

  #named(name: string, typeArguments: Schema[]): Schema {
    if (this.#typeArguments.has(name)) return this.#typeArguments.get(name) ?? {};
    const declarations = this.#declarations.get(name) ?? [];
    const [first] = declarations;
    if (first) {
      const bound = new Map(
        first.typeParameters?.params.map((each, index) => [each.name, typeArguments[index]]),
      );
      const build = (): Schema => intersectionOf(declarations.map((node) => this.#declared(node)));
      return this.#expansion.expand(
        name,
        () => this.#within(false, build, bound),
        first.body ? recordOf() : {},
      );
    }
    const typedef = this.#typedefs.get(name);
    if (!typedef) return builtInType(name, typeArguments);
    return this.#expansion.expand(name, () =>
      typedef.members.length > 0
        ? objectOf(this.#members('', typedef.members))
        : this.fieldOf(typedef.tag, []).schema,
    );
  }

  #declared(node: TypeNode): Schema {
    if (node.body) return intersectionOf([...this.#all(node.extends), this.#object(node.body.body)]);
    if (!node.members) return this.schemaOf(node.typeAnnotation);
    let previous: Json | undefined = -1;
    const values = node.members.map(({ initializer }) => {
      if (initializer) previous = literalValue(initializer);
      else previous = typeof previous === 'number' ? previous + 1 : undefined;
      return previous;
    });
    return enumOf(values);
  }

  #constant(name: string): Schema {
    const value = this.#constants.get(name);
    return Array.isArray(value) ? arrayOf(enumOf(value)) : {};
  }

  #tuple(members: TypeNode[]): Schema {
    if (members.some(({ type, optional }) => optional || /^TS(Rest|Optional)Type$/.test(type)))
      return arrayOf();
    return tupleOf(
      this.#all(
        members.map((each) => (each.type === 'TSNamedTupleMember' ? each.elementType : each) ?? each),
      ),
    );
  }

  #object(members: TypeNode[]): Schema {
    const fields = members.flatMap((member): NamedSchema[] => {
      const name = member.key && keyName({ key: member.key, computed: member.computed ?? false });
      if (name === undefined || member.type !== 'TSPropertySignature') return [];
      const doc = this.#isInTag ? undefined : commentOn(this.#source, member);
      const fallback = doc?.tags.find(({ title }) => title === 'default')?.default;
      const schema = withDefault(described(this.schemaOf(member.typeAnnotation), doc?.summary), fallback);
      return [{ name, schema, isRequired: !isOptional(member) }];
    });
    const index = members.find(({ type }) => type === 'TSIndexSignature');
    return { ...objectOf(fields), ...recordOf(this.schemaOf(index?.typeAnnotation)) };
  }
}

/** True of `name?: T` and `name: T | undefined`. */
export function isOptional({ optional, typeAnnotation }: TypeNode): boolean {
  const branches = typeAnnotation?.typeAnnotation?.types ?? [];
  return optional === true || branches.some(({ type }) => type === 'TSUndefinedKeyword');
}

function intersectionOf(parts: Schema[]): Schema {
  const plain = parts.find(({ type }) => type !== undefined && type !== 'object');
  return plain ?? (parts.length === 1 ? (parts[0] ?? {}) : objectOf(parts.flatMap(fieldsOf)));
}

function indexed(holder: Schema, index: Schema): Schema {
  const [key] = asArray(index.enum);
  return asObject(typeof key === 'string' ? own(asObject(holder.properties), key) : holder.items);
}
