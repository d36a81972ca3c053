import { described, fieldsOf } from '../../source/parameters/schemas.ts';
import { asArray, asObject, asText } from '../../tool/json.ts';
import type { Json, JsonObject, Schema } from '../../tool/types.ts';
import { call, Code, objectCode, type Entry } from '../http/expressions.ts';
import { FORM_TYPE, isJsonType } from '../http/request.ts';
import { resolved, target } from './document.ts';
import type { Inputs } from './inputs.ts';
import type { Schemas } from './schemas.ts';

export interface Body {
  code: Code;
  /** None for a multipart form, whose type `fetch` writes with the boundary. */
  mediaType?: string;
}

const BYTES = { type: 'string', description: 'The bytes, in base64.' };
const MAX_PARTS = 100;

/** Of the kinds of body that an operation takes, the one that suits a model best. @throws OperationError */
export function bodyOf(
  root: JsonObject,
  written: Json | undefined,
  inputs: Inputs,
  schemas: Schemas,
): Body | undefined {
  const { content, required, description } = resolved(root, written);
  const types = Object.keys(asObject(content));
  const chosen =
    types.find(isJsonType) ??
    types.find((type) => type.startsWith(FORM_TYPE)) ??
    types.find(isMultipart) ??
    types[0];
  if (!chosen) return undefined;
  const schema = asObject(asObject(asObject(content)[chosen]).schema);
  const whole = (own: Schema): Code =>
    inputs.add(
      {
        name: 'body',
        schema: described(own, asText(own.description ?? description)),
        isRequired: required === true,
      },
      'body',
    );

  const isJson = (isJsonType(chosen) || chosen === '*/*') && !isBinary(root, schema);
  if (!isJson && !chosen.startsWith(FORM_TYPE) && !isMultipart(chosen)) {
    const isText = /^text\/|xml|yaml|json/.test(chosen);
    const code = isText
      ? whole({ type: 'string', description: `The text to send, as ${chosen}.` })
      : call('bytesOf', whole(BYTES));
    return { code, mediaType: chosen.includes('*') ? 'application/octet-stream' : chosen };
  }

  const flat = flattened(root, schema);
  const entries = fieldsOf(flat ?? {})
    .filter((field) => !schemas.isReadOnly(field.schema))
    .map((field): Entry => [
      field.name,
      isMultipart(chosen) ? partOf(root, field, inputs) : inputs.add(field, 'body'),
    ]);
  const value = flat ? objectCode(entries) : whole(schema);
  if (isJson)
    return {
      code: call('JSON.stringify', value),
      mediaType: chosen.includes('*') ? 'application/json' : chosen,
    };
  const fields = flat || required ? value : new Code(`${value.text} ?? {}`);
  return isMultipart(chosen)
    ? { code: call('formData', fields) }
    : { code: call('urlEncoded', fields), mediaType: FORM_TYPE };
}

function isMultipart(mediaType: string): boolean {
  return mediaType.startsWith('multipart/form-data');
}

/** A reference to another file is left for the schemas to report. */
function local(root: JsonObject, schema: Json | undefined): Schema {
  return target(root, asText(asObject(schema).$ref)) ? resolved(root, schema) : asObject(schema);
}

function isBinary(root: JsonObject, schema: Json | undefined): boolean {
  const { format, contentMediaType } = local(root, schema);
  return format === 'binary' || contentMediaType === 'application/octet-stream';
}

function partOf(root: JsonObject, field: ReturnType<typeof fieldsOf>[number], inputs: Inputs): Code {
  const { items, description } = local(root, field.schema);
  const isList = isBinary(root, items);
  if (!isList && !isBinary(root, field.schema)) return inputs.add(field, 'body');
  const schema = isList
    ? described({ type: 'array', items: BYTES }, asText(description))
    : described(BYTES, `${BYTES.description} ${asText(description)}`.trim());
  const value = inputs.add({ ...field, schema }, 'body');
  if (isList)
    return new Code(`${value.text}?.map((bytes) => ${call('fileOf', new Code('bytes'), field.name).text})`);
  const nameSchema = { type: 'string', description: 'The name of the file, with its ending.' };
  const name = inputs.add({ name: `${field.name}_name`, schema: nameSchema, isRequired: false }, 'body');
  return call('fileOf', value, new Code(`${name.text} ?? "file"`));
}

/** An object's own fields and those of its `allOf`, unless it takes others too. */
function flattened(root: JsonObject, schema: Schema): Schema | undefined {
  const parts = [local(root, schema)];
  for (const part of parts) {
    if (
      parts.length > MAX_PARTS ||
      part.$ref ||
      part.oneOf ||
      part.anyOf ||
      part.additionalProperties ||
      part.patternProperties
    )
      return undefined;
    parts.push(...asArray(part.allOf).map((each) => local(root, each)));
  }
  const properties = Object.fromEntries(parts.flatMap((part) => Object.entries(asObject(part.properties))));
  const required = parts.flatMap((part) => asArray(part.required));
  return Object.keys(properties).length > 0 ? { properties, required } : undefined;
}
