import { asText } from '../../schema/json.ts';
import type { Schema } from '../../schema/types.ts';
import type { NamedSchema } from '../../source/parameters/reading.ts';
import { objectOf } from '../../source/parameters/schemas.ts';
import { freeName } from '../../tool/name.ts';
import { member, type Code } from '../http/expressions.ts';
import { isReservedName } from '../http/names.ts';

/** The inputs of one operation. Its path, query, headers and body may each have a field of the same name. */
export class Inputs {
  readonly #fields = new Map<string, NamedSchema>();
  /** Those whose default may be sent. */
  readonly parameters = new Set<string>();
  /** The required fields of an optional body. */
  readonly #requiredInBody: string[] = [];
  /** The body may be left out, so its required fields are needed only with another of its fields. */
  isBodyOptional = false;

  /** Whether the body is sent only if one of its inputs is given. One that needs no field is always sent. */
  get hasConditionalBody(): boolean {
    return this.#requiredInBody.length > 0;
  }

  get schema(): Schema {
    const schema = objectOf([...this.#fields.values()]);
    const dependent = [...this.#fields.keys()]
      .filter((name) => !this.parameters.has(name))
      .map((name): [string, string[]] => [name, this.#requiredInBody.filter((other) => other !== name)])
      .filter(([, others]) => others.length > 0);
    return dependent.length > 0 ? { ...schema, dependentRequired: Object.fromEntries(dependent) } : schema;
  }

  /** Gives the code that reads it. Its name becomes one that providers take. */
  add(field: NamedSchema, place: string): Code {
    const isTaken = (name: string): boolean => this.#fields.has(name) || isReservedName(name);
    const plain = /^\w+$/.test(field.name)
      ? field.name
      : field.name.replace(/^\W+|\W+$/g, '').replace(/\W+/g, '_') || place;
    const name = freeName(isTaken(plain) ? `${place}_${plain}` : plain, isTaken);
    const isConditional = field.isRequired && place === 'body' && this.isBodyOptional;
    if (isConditional) this.#requiredInBody.push(name);
    this.#fields.set(name, isConditional ? { ...conditional(field), name } : { ...field, name });
    if (place !== 'body') this.parameters.add(name);
    return member('input', name);
  }
}

/** Several providers drop `dependentRequired`, so the description says it too. */
function conditional(field: NamedSchema): NamedSchema {
  if (field.name === 'body') return { ...field, isRequired: false };
  const description = `${asText(field.schema.description)} Required if the request has a body.`.trim();
  return { ...field, schema: { ...field.schema, description }, isRequired: false };
}
