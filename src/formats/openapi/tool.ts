import { change, limit } from '../../source/adapt/notes.ts';
import type { AdaptedTool } from '../../source/adapt/types.ts';
import { objectOf } from '../../source/parameters/schemas.ts';
import { asObject, asText } from '../../tool/json.ts';
import type { JsonObject } from '../../tool/types.ts';
import { call, Code, joined, objectCode, type Value } from '../http/expressions.ts';
import { nameOfRequest } from '../http/names.ts';
import { notesOnHeaders, requestSource } from '../http/request.ts';
import { validName } from '../valid-name.ts';
import { Access } from './access.ts';
import { bodyOf } from './body.ts';
import { OperationError, target, type Operation } from './document.ts';
import { Inputs } from './inputs.ts';
import { readParameters, type Parameters } from './parameters.ts';
import type { Schemas } from './schemas.ts';

/** @throws OperationError */
export function operationTool(
  root: JsonObject,
  operation: Operation,
  schemas: Schemas,
  address?: string,
): AdaptedTool {
  const { method, path, fields } = operation;
  if (method === 'TRACE') throw new OperationError('fetch cannot make a TRACE request.');
  const access = new Access(root, operation, address);
  const inputs = new Inputs();
  const parameters = readParameters(root, operation, access, inputs);
  const { query, spread, header: headers, cookie, notes } = parameters;
  const pathParts = partsOfPath(path, parameters, inputs);

  const takesBody = method !== 'GET' && method !== 'HEAD';
  const body = takesBody ? bodyOf(root, fields.requestBody, inputs, schemas) : undefined;
  if (!takesBody && fields.requestBody)
    notes.push(limit(`fetch sends no body with ${method}, so that is left out.`));
  if (body?.mediaType) headers.push(['Content-Type', body.mediaType]);
  if (cookie.length > 0)
    headers.push([
      'Cookie',
      new Code(`${call('urlEncoded', objectCode(cookie)).text}.replaceAll("&", "; ")`),
    ]);
  const hasOptionalHeaders = headers.some(([, value]) => value instanceof Code);
  if (repliesInJson(root, operation)) headers.push(['Accept', 'application/json']);

  const source = requestSource({
    method,
    address: joined([access.base, ...pathParts]),
    query: query.length + spread.length > 0 ? objectCode(query, spread) : undefined,
    headers,
    hasOptionalHeaders,
    body: body?.code,
  });
  const texts = [asText(fields.summary).trim(), asText(fields.description).trim()];
  return {
    fields: {
      name: nameOf(operation),
      description: [...new Set(texts)].filter(Boolean).join('\n\n') || `${method} ${path}`,
      inputSchema: schemas.inputSchema(objectOf([...inputs.fields.values()]), (name) =>
        inputs.parameters.has(name),
      ),
      ...(!takesBody && { annotations: { readOnlyHint: true } }),
      language: 'javascript',
      source,
      variables: access.variables,
      hosts: access.hosts,
    },
    notes: [
      change(`Wrote ${method} ${path} as code that calls fetch.`),
      ...(fields.deprecated === true
        ? [limit('The document calls it deprecated, so it may stop working.')]
        : []),
      ...access.notes,
      ...notes,
      ...schemas.notes,
      ...notesOnHeaders(headers),
    ],
  };
}

function nameOf({ method, path, fields }: Operation): string {
  const id = asText(fields.operationId);
  if (!/[a-z]/i.test(id)) return nameOfRequest(method, [path.replaceAll('{', 'by ')]);
  return validName(id).replace(/[$.]/g, '_');
}

/** A placeholder that the document does not declare is an input too. */
function partsOfPath(path: string, declared: Parameters, inputs: Inputs): (string | Code)[] {
  const valueOf = (name: string): Value =>
    declared.path.find(([each]) => each === name)?.[1] ??
    inputs.add({ name, schema: { type: 'string' }, isRequired: true }, 'path');
  // What follows a # only keeps two operations on one path apart.
  return path
    .replace(/#.*/, '')
    .split(/\{([^{}]+)\}/)
    .map((part, index) => (index % 2 === 0 ? part : call('segment', valueOf(part))));
}

function repliesInJson(root: JsonObject, { fields }: Operation): boolean {
  return Object.entries(asObject(fields.responses)).some(([status, response]) => {
    const { content } = asObject(target(root, asText(asObject(response).$ref)) ?? response);
    return status.startsWith('2') && 'application/json' in asObject(content);
  });
}
