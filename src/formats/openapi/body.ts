import { asObject, asText, own } from '../../schema/json.ts';
import { partsOf, propertiesOf } from '../../schema/references.ts';
import type { Json, JsonObject, Schema } from '../../schema/types.ts';
import type { NamedSchema } from '../../source/parameters/reading.ts';
import { described, objectOf } from '../../source/parameters/schemas.ts';
import {
  call,
  Code,
  expression,
  fieldOf,
  objectCode,
  type KeyValue,
  type Value,
} from '../http/expressions.ts';
import { jsonCode } from '../http/int64.ts';
import { FORM_TYPE, isJsonType, isTextType } from '../http/request.ts';
import { isPlainObject, possibleTypes, writableFields } from './composition.ts';
import { resolved } from './document.ts';
import {
  BYTES,
  fileInput,
  isBinary,
  isFile,
  multipartField,
  urlEncodedField,
  type FormField,
} from './form.ts';
import type { Inputs } from './inputs.ts';
import { withStandardSpelling } from './spelling.ts';

export interface Body {
  code: Code;
  /** None for a multipart form, which has its own with the boundary. */
  mediaType?: Value;
  preamble?: string[];
}

/** A body, and the inputs that it is made of. */
interface Content extends Body {
  values: Code[];
}

interface Media {
  type: string;
  schema: Schema;
  encoding: JsonObject;
  /** Makes one input of the whole body. */
  asOneInput: (schema: Schema) => Code;
}

/** Of the kinds of body that an operation takes, the one that suits a model best. @throws OperationError */
export function bodyOf(root: JsonObject, written: Json | undefined, inputs: Inputs): Body | undefined {
  const { content, required, description } = withStandardSpelling(resolved(root, written));
  const types = Object.keys(asObject(content));
  const schemaOf = (type: string): Schema => asObject(asObject(own(asObject(content), type)).schema);
  const files = (type: string): NamedSchema[] =>
    writableFields(root, schemaOf(type)).filter((field) => isFile(root, { ...field, encoding: {} }));
  const type =
    types.find((each) => isMultipart(each) && files(each).some(({ isRequired }) => isRequired)) ??
    preferredJsonType(types) ??
    types.find((each) => isMultipart(each) && files(each).length > 0) ??
    types.find((each) => each.startsWith(FORM_TYPE)) ??
    types.find(isMultipart) ??
    types[0];
  if (!type) return undefined;

  inputs.isBodyOptional = required !== true;
  const media: Media = {
    type,
    schema: schemaOf(type),
    encoding: asObject(asObject(asObject(content)[type]).encoding),
    asOneInput: (schema) =>
      inputs.add(
        {
          name: 'body',
          schema: described(schema, asText(schema.description ?? description)),
          isRequired: true,
        },
        'body',
      ),
  };
  const { values, ...body } = contentOf(root, media, types, inputs);
  return inputs.hasConditionalBody ? optional(body, values) : body;
}

/** Plain JSON where there is a choice: another type, such as JSON Patch, may mean something else. */
export function preferredJsonType(types: string[]): string | undefined {
  return types.find((type) => /^application\/json\s*(;|$)/i.test(type)) ?? types.find(isJsonType);
}

function isMultipart(mediaType: string): boolean {
  return mediaType.startsWith('multipart/');
}

/** With none of its inputs given there is no body, and no type for it. */
function optional({ code, mediaType }: Body, values: Code[]): Body {
  const ifGiven = (value: Value): Code => new Code(`hasBody ? ${expression(value)} : undefined`);
  return {
    preamble: [`const hasBody = ${expression(values)}.some((value) => value !== undefined);`],
    code: ifGiven(code),
    mediaType: mediaType && ifGiven(mediaType),
  };
}

function contentOf(root: JsonObject, media: Media, types: string[], inputs: Inputs): Content {
  const { type, schema } = media;
  if (type.startsWith(FORM_TYPE) || isMultipart(type)) return formContent(root, media, inputs);
  const isJson = (isJsonType(type) || type === '*/*') && !isBinary(root, schema);
  return isJson ? jsonContent(root, media, inputs) : rawContent(root, media, types, inputs);
}

/** Text is always sent as UTF-8. */
function inUtf8(mediaType: string): string {
  return mediaType.replace(/charset=(?!utf-8)[^;]+/i, 'charset=utf-8');
}

function jsonContent(root: JsonObject, { type, schema, asOneInput }: Media, inputs: Inputs): Content {
  const mediaType = type.includes('*') ? 'application/json' : inUtf8(type);
  if (!isPlainObject(root, schema)) {
    const value = asOneInput(schema);
    return { code: jsonCode(value, schema, root), mediaType, values: [value] };
  }
  const fields = writableFields(root, schema);
  const entries = fields.map((field): [string, Code] => [field.name, inputs.add(field, 'body')]);
  const code = jsonCode(objectCode(entries), objectOf(fields), root);
  return { code, mediaType, values: entries.map(([, value]) => value) };
}

function rawContent(
  root: JsonObject,
  { type, schema, asOneInput }: Media,
  types: string[],
  inputs: Inputs,
): Content {
  const isString = possibleTypes(root, schema).includes('string') && !isBinary(root, schema);
  if (isTextType(type) || (isString && !/^(image|audio|video)\/|octet-stream|pdf|zip|\*/.test(type))) {
    const code = asOneInput({ type: 'string', description: `The text to send, as ${type}.` });
    return { code, mediaType: inUtf8(type.replace('text/*', 'text/plain')), values: [code] };
  }
  const value = asOneInput(BYTES);
  const content = { code: call('bytesOf', value), values: [value] };
  if (types.length === 1 && !type.includes('*')) return { ...content, mediaType: type };

  const description = `The media type of the bytes: ${types.join(', ')}.`;
  const chosen = inputs.add(
    { name: 'content_type', schema: { type: 'string', description }, isRequired: false },
    'body',
  );
  const usual = type.includes('*') ? 'application/octet-stream' : type;
  return { ...content, mediaType: new Code(`${chosen.text} ?? ${expression(usual)}`) };
}

function formContent(
  root: JsonObject,
  { type, schema, encoding, asOneInput }: Media,
  inputs: Inputs,
): Content {
  const body = isPlainObject(root, schema) ? undefined : asOneInput(schema);
  const values = body ? [body] : [];
  const entries: KeyValue[] = [];
  for (const plain of body ? fieldsOfAnyBranch(root, schema) : writableFields(root, schema)) {
    const field: FormField = { ...plain, encoding: asObject(own(encoding, plain.name)) };
    const input = isMultipart(type) && isFile(root, field) ? fileInput(root, field) : plain;
    const value = body ? fieldOf(body, field.name) : inputs.add(input, 'body');
    const entry = isMultipart(type)
      ? multipartField(root, field, value, inputs)
      : urlEncodedField(root, field, value);
    if (!body) values.push(value);
    if (!body || entry[1] !== value) entries.push(entry);
  }

  const fields = objectCode(entries, body ? [body] : []);
  if (!isMultipart(type)) return { code: call('urlEncoded', fields), mediaType: FORM_TYPE, values };
  const [essence = ''] = type.split(';');
  const ownType = /form-data|\*/.test(essence) ? [] : [essence];
  return { code: call('multipart', fields, ...ownType), values };
}

function fieldsOfAnyBranch(root: JsonObject, schema: Schema): NamedSchema[] {
  const schemas = propertiesOf(partsOf([schema], root));
  return Array.from(schemas, ([name, anyOf]) => ({ name, schema: { anyOf }, isRequired: false }));
}
