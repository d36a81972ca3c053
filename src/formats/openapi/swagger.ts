// Swagger 2 as OpenAPI 3. The library gets one operation at a time, so that a bad one does not stop the others.
// Definitions stay where they are, since a reference may point anywhere in the document.
import { upgradeFromTwoToThree } from '@scalar/openapi-upgrader/2.0-to-3.0';
import { asArray, asObject, asText, isObject } from '../../schema/json.ts';
import type { Json, JsonObject } from '../../schema/types.ts';
import { FORM_TYPE } from '../http/request.ts';
import { OperationError, parametersOf, type Operation } from './document.ts';

const MULTIPART_TYPE = 'multipart/form-data';
/** OpenAPI 3 has these only for a query, and tabs nowhere, so the library drops them. */
const DELIMITED = new Map([
  ['ssv', 'spaceDelimited'],
  ['pipes', 'pipeDelimited'],
  ['tsv', 'tabDelimited'],
]);

export function upgradedRoot(root: JsonObject): JsonObject {
  const schemes = Object.entries(asObject(root.securityDefinitions)).filter(([, scheme]) => isObject(scheme));
  const { components = {} } = upgraded({ securityDefinitions: Object.fromEntries(schemes) });
  return { ...root, components };
}

/** @throws OperationError */
export function upgradedOperation(root: JsonObject, operation: Operation, documentUrl?: string): Operation {
  const listOf = (key: string): string[] => asArray(operation.fields[key] ?? root[key]).map(asText);
  const all = parametersOf(root, operation);
  if (all.some((parameter) => !asText(parameter.in)))
    throw new OperationError('One of its parameters has no "in", which says where it is sent.');
  const form = all.filter((parameter) => parameter.in === 'formData');
  const { parameters, requestBody } = upgradedParameters(
    all.filter((parameter) => parameter.in !== 'formData'),
    listOf('consumes'),
  );
  const body = form.length > 0 ? formBody(form, listOf('consumes')) : requestBody;

  // A host is often written as a URL.
  const [, schemeInHost, host = ''] = /^(?:(https?):\/\/)?(.*?)\/?$/s.exec(asText(root.host)) ?? [];
  const schemes = schemeInHost ? [schemeInHost] : listOf('schemes');
  const { servers = [] } = upgraded({
    host,
    basePath: asText(root.basePath).replace(/^(?=[^/])/, '/'),
    schemes: schemes.length > 0 ? schemes : [documentUrl?.startsWith('http:') ? 'http' : 'https'],
  });
  const content = Object.fromEntries(listOf('produces').map((type) => [type, {}]));
  const fields = { ...operation.fields, servers, parameters, responses: { 200: { content } } };
  return { ...operation, fields: body ? { ...fields, requestBody: body } : fields };
}

function upgraded(document: JsonObject): JsonObject {
  return upgradeFromTwoToThree({ swagger: '2.0', ...structuredClone(document) }) as JsonObject;
}

function upgradedParameters(
  written: JsonObject[],
  consumes: string[],
): { parameters: JsonObject[]; requestBody: Json | undefined } {
  const marked = written.map((each) => ({ ...each, 'x-collectionFormat': asText(each.collectionFormat) }));
  const post = { parameters: marked, ...(consumes.length > 0 && { consumes }) };
  const { paths } = upgraded({ paths: { '/': { post } } });
  const { parameters, requestBody } = asObject(asObject(asObject(paths)['/']).post);
  return { parameters: asArray(parameters).map(asObject).map(withDelimiter), requestBody };
}

function withDelimiter(parameter: JsonObject): JsonObject {
  const style = DELIMITED.get(asText(parameter['x-collectionFormat']));
  return style ? { ...parameter, style, explode: false } : parameter;
}

/** The library keeps the items, enum and style of a query parameter but not of a form field, so they go as the first. */
function formBody(form: JsonObject[], consumes: string[]): JsonObject {
  const { parameters } = upgradedParameters(
    form.map((field) => ({ ...field, in: 'query' })),
    [],
  );
  const byName = (valueOf: (field: JsonObject) => Json): JsonObject =>
    Object.fromEntries(parameters.map((field) => [asText(field.name), valueOf(field)]));
  const properties = byName(({ schema, description = '' }) => ({ ...asObject(schema), description }));
  const encoding = byName(({ style, explode = false }): JsonObject => (style ? { style, explode } : {}));
  const required = form.filter((field) => field.required === true).map(({ name }) => asText(name));

  const takes = (type: string): boolean => consumes.some((each) => each.startsWith(type));
  const hasFile = form.some(({ type, items }) => type === 'file' || asObject(items).type === 'file');
  const type = hasFile || (takes(MULTIPART_TYPE) && !takes(FORM_TYPE)) ? MULTIPART_TYPE : FORM_TYPE;
  return { required: true, content: { [type]: { schema: { properties, required }, encoding } } };
}
