// The fields of a URL-encoded or multipart form, each as its Encoding Object says.
import { asObject, asText } from '../../schema/json.ts';
import { branchesOf, partsOf } from '../../schema/references.ts';
import type { Json, JsonObject, Schema } from '../../schema/types.ts';
import type { NamedSchema } from '../../source/parameters/reading.ts';
import { described } from '../../source/parameters/schemas.ts';
import { call, Code, type KeyValue } from '../http/expressions.ts';
import { jsonCode } from '../http/int64.ts';
import { isJsonType, isTextType } from '../http/request.ts';
import { conjunctsOf, holdsObjects, itemsOf, possibleTypes } from './composition.ts';
import type { Inputs } from './inputs.ts';
import { inMultipart, inQuery, styledValue } from './styles.ts';

export const BYTES = { type: 'string', description: 'The bytes, in base64.' };
const FILE_OR_TEXT = { type: 'string', description: 'A text, or a file as a data URL in base64.' };
const FILE_NAME = { type: 'string', description: 'The name of the file, with its extension.' };

export interface FormField extends NamedSchema {
  encoding: JsonObject;
}

export function isBinary(root: JsonObject, schema: Schema): boolean {
  return partsOf([schema], root).some(({ type, format, contentMediaType, contentEncoding }) => {
    const isRaw = contentMediaType !== undefined && !contentEncoding && !isTextType(asText(contentMediaType));
    return format === 'binary' || type === 'file' || isRaw;
  });
}

/** In OpenAPI 3.1 a file may have no type at all, and only its encoding says what it is. */
export function isFile(root: JsonObject, { schema, encoding }: FormField): boolean {
  const items = itemsOf(root, schema);
  if (isBinary(root, schema) || isBinary(root, items)) return true;
  const isUntyped = [schema, items]
    .flatMap((each) => possibleTypes(root, each))
    .every((type) => type === 'array');
  return isUntyped && encoding.contentType !== undefined && !isJsonType(asText(encoding.contentType));
}

/** A file, or in its place a text such as its URL or its id. */
function isFileOrText(root: JsonObject, { schema }: NamedSchema): boolean {
  const branches = partsOf([schema], root).flatMap(branchesOf);
  const isText = (branch: Json): boolean =>
    possibleTypes(root, branch).includes('string') && !isBinary(root, asObject(branch));
  return branches.some(isText);
}

/** The field as a model gives it: a file's bytes, or a list of them, in base64. */
export function fileInput(root: JsonObject, field: FormField): NamedSchema {
  const description = asText(
    conjunctsOf(root, field.schema).findLast((part) => part.description)?.description,
  );
  const one = isFileOrText(root, field) ? FILE_OR_TEXT : BYTES;
  const schema = possibleTypes(root, field.schema).includes('array')
    ? described({ type: 'array', items: BYTES }, description)
    : described(one, `${one.description} ${description}`.trim());
  return { name: field.name, schema, isRequired: field.isRequired };
}

export function urlEncodedField(root: JsonObject, field: FormField, value: Code): KeyValue {
  const { name, schema, encoding } = field;
  if (hasStyle(encoding)) return inQuery(styledValue(root, field, value, encoding));
  if (isJsonType(asText(encoding.contentType))) return [name, jsonCode(value, schema, root, name)];
  return [name, holdsObjects(root, schema) ? objectsAsJson(root, field, value) : value];
}

export function multipartField(root: JsonObject, field: FormField, value: Code, inputs: Inputs): KeyValue {
  const { name, schema, encoding } = field;
  const type = partType(root, field);
  if (isFile(root, field)) return [name, fileCode(root, field, value, inputs)];
  if (hasStyle(encoding)) return [name, inMultipart(styledValue(root, field, value, encoding))];

  const types = possibleTypes(root, schema);
  const isText = types.length > 0 && types.every((each) => each === 'string');
  if (type && isJsonType(type) && !isText)
    return [name, call('typedParts', jsonCode(value, schema, root, name), type)];
  if (holdsObjects(root, schema))
    return [name, call('typedParts', objectsAsJson(root, field, value), type ?? 'application/json')];
  return [name, type ? call('typedParts', value, type) : value];
}

function hasStyle({ style, explode, allowReserved }: JsonObject): boolean {
  return (style ?? explode ?? allowReserved) !== undefined;
}

/** The media type of a part, if the document allows exactly one. */
function partType(root: JsonObject, { schema, encoding }: FormField): string | undefined {
  const inSchema = partsOf([schema, itemsOf(root, schema)], root)
    .filter(({ contentEncoding }) => !contentEncoding)
    .map(({ contentMediaType }) => contentMediaType)
    // Generators write this for any file, whose name then says more.
    .find((type) => type && type !== 'application/octet-stream');
  const type = asText(encoding.contentType ?? inSchema);
  return /^[^*,\r\n]+$/.test(type) ? type : undefined;
}

function objectsAsJson(root: JsonObject, { schema }: NamedSchema, value: Code): Code {
  const json = jsonCode(new Code('item'), schema, root);
  return call('objectsAsJson', value, new Code(`(item) => ${json.text}`));
}

function fileCode(root: JsonObject, field: FormField, value: Code, inputs: Inputs): Code {
  const type = [partType(root, field) ?? []].flat();
  const add = (suffix: string, schema: Schema): Code =>
    inputs.add({ name: `${field.name}_${suffix}`, schema, isRequired: false }, 'body');
  if (possibleTypes(root, field.schema).includes('array'))
    return call('filesOf', value, add('names', { type: 'array', items: FILE_NAME }), ...type);
  const fileName = add('name', FILE_NAME);
  if (isFileOrText(root, field)) return call('fileOrText', value, fileName, ...type);
  return call('fileOf', value, new Code(`${fileName.text} ?? "file"`), ...type);
}
