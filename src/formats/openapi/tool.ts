import { asObject, asText } from '../../schema/json.ts';
import type { JsonObject } from '../../schema/types.ts';
import { change, limit } from '../../source/survey/notes.ts';
import type { FoundTool, Note } from '../../source/survey/types.ts';
import { validName } from '../../tool/name.ts';
import { call, Code, joined, objectCode } from '../http/expressions.ts';
import { nameOfRequest } from '../http/names.ts';
import { notesOnHeaders, requestSource } from '../http/request.ts';
import { Access } from './access.ts';
import { bodyOf, preferredJsonType } from './body.ts';
import { OperationError, resolved, target, type Operation } from './document.ts';
import { Inputs } from './inputs.ts';
import { readParameters, type Parameters } from './parameters.ts';
import type { Schemas } from './schemas.ts';

/** @throws OperationError */
export function operationTool(
  root: JsonObject,
  operation: Operation,
  schemas: Schemas,
  documentUrl?: string,
): FoundTool {
  const { method, path, fields } = operation;
  if (method === 'TRACE') throw new OperationError('fetch cannot make a TRACE request.');
  const access = new Access(root, operation, documentUrl);
  const inputs = new Inputs();
  const parameters = readParameters(root, operation, access, inputs);
  const { query, header: headers, cookie, notes } = parameters;
  const pathParts = partsOfPath(path, parameters, inputs);

  const takesBody = method !== 'GET' && method !== 'HEAD';
  const body = takesBody ? bodyOf(root, fields.requestBody, inputs) : undefined;
  if (!takesBody && fields.requestBody) notes.push(...notesOnUnsentBody(root, operation));
  if (body?.mediaType) headers.push(['Content-Type', body.mediaType]);
  if (cookie.length > 0)
    headers.push([
      'Cookie',
      new Code(`${call('encodedPairs', objectCode(cookie)).text}.join("; ") || undefined`),
    ]);
  const hasOptionalHeaders = headers.some(([, value]) => value instanceof Code);
  const accepted = jsonResponseType(root, operation);
  if (accepted && !headers.some(([name]) => /^accept$/i.test(name))) headers.push(['Accept', accepted]);

  const source = requestSource({
    method,
    url: joined([access.base, ...pathParts]),
    query: query.length > 0 ? objectCode(query) : undefined,
    headers,
    hasOptionalHeaders,
    body: body?.code,
    preamble: body?.preamble,
  });
  const texts = [asText(fields.summary).trim(), asText(fields.description).trim()];
  return {
    fields: {
      name: nameOf(operation),
      description: [...new Set(texts)].filter(Boolean).join('\n\n') || `${method} ${path}`,
      inputSchema: schemas.inputSchema(inputs.schema, (name) => inputs.parameters.has(name)),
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
  const segmentOf = (name: string): Code =>
    declared.path.get(name) ??
    declared.path.get(name.replace(/^\+|\+$/, '')) ??
    call('segment', inputs.add({ name, schema: { type: 'string' }, isRequired: true }, 'path'));
  // What follows a # only keeps two operations on one path apart.
  return path
    .replace(/#.*/, '')
    .split(/\{([^{}]+)\}/)
    .map((part, index) => (index % 2 === 0 ? part : segmentOf(part)));
}

/** Without a body that it needs, the server would answer another question. @throws OperationError */
function notesOnUnsentBody(root: JsonObject, { method, fields }: Operation): Note[] {
  if (resolved(root, fields.requestBody).required === true)
    throw new OperationError(`It needs a body, and fetch cannot send one with ${method}.`);
  return [limit(`fetch sends no body with ${method}, so its optional body is left out.`)];
}

function jsonResponseType(root: JsonObject, { fields }: Operation): string | undefined {
  const types = Object.entries(asObject(fields.responses)).flatMap(([status, response]) => {
    const { content } = asObject(target(root, asText(asObject(response).$ref)) ?? response);
    return status.startsWith('2') ? Object.keys(asObject(content)) : [];
  });
  return preferredJsonType(types);
}
