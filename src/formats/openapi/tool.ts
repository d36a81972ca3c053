import { change, limit } from '../../source/adapt/notes.ts';
import type { AdaptedTool, Note } from '../../source/adapt/types.ts';
import { described, objectOf } from '../../source/parameters/schemas.ts';
import { asObject, asText } from '../../tool/json.ts';
import type { JsonObject } from '../../tool/types.ts';
import { call, Code, joined, objectCode, quoted, type Entry } from '../http/expressions.ts';
import { nameOfRequest, namesCredential } from '../http/names.ts';
import { notesOnHeaders, requestSource } from '../http/request.ts';
import { Access } from './access.ts';
import { bodyOf } from './body.ts';
import { OperationError, parametersOf, target, type Operation } from './document.ts';
import { Inputs } from './inputs.ts';
import type { Schemas } from './schemas.ts';

const SEPARATORS = new Map([
  ['form', ','],
  ['spaceDelimited', ' '],
  ['pipeDelimited', '|'],
]);

interface Places extends Record<'path' | 'query' | 'header' | 'cookie', Entry[]> {
  /** Objects whose fields are each a parameter of the query. */
  spread: Code[];
  notes: Note[];
}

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
  const {
    query,
    spread,
    header: headers,
    cookie,
    notes,
    ...places
  } = placesOf(root, operation, access, inputs);

  // What follows a # only keeps two operations on one path apart.
  const pathParts = path
    .replace(/#.*/, '')
    .split(/\{([^{}]+)\}/)
    .map((part, index) => {
      if (index % 2 === 0) return part;
      const declared = places.path.find(([name]) => name === part)?.[1];
      return call(
        'segment',
        declared ?? inputs.add({ name: part, schema: { type: 'string' }, isRequired: true }, 'path'),
      );
    });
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
      name:
        asText(fields.operationId).replace(/[^\w-]+/g, '_') ||
        nameOfRequest(method, [path.replaceAll('{', 'by ')]),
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

function placesOf(root: JsonObject, operation: Operation, access: Access, inputs: Inputs): Places {
  const { query, header, cookie } = access.credentials;
  const places: Places = {
    path: [],
    query: [...query],
    header: [...header],
    cookie: [...cookie],
    spread: [],
    notes: [],
  };
  for (const parameter of parametersOf(root, operation)) {
    const [name, place] = [asText(parameter.name), asText(parameter.in)];
    if (!name || (place !== 'path' && place !== 'query' && place !== 'header' && place !== 'cookie')) {
      places.notes.push(
        limit(`The parameter ${name || 'without a name'} is left out: "in" names no known place.`),
      );
      continue;
    }
    const isSet = place === 'header' && /^(accept|content-type)$/i.test(name);
    if (isSet || access.isCredential(place, name)) continue;
    const isRequired = parameter.required === true || place === 'path';
    const description = asText(parameter.description);
    const [media] = Object.values(asObject(parameter.content));
    const schema = described(asObject(asObject(media).schema ?? parameter.schema), description);
    const { type } = { ...asObject(target(root, asText(schema.$ref))), ...schema };

    if (place !== 'path' && (type ?? 'string') === 'string' && namesCredential(name)) {
      places[place].push([name, access.secret(name, isRequired, description)]);
      continue;
    }
    const value = inputs.add({ name, schema, isRequired }, place);
    const style = asText(parameter.style) || (place === 'query' ? 'form' : 'simple');
    const isExploded = parameter.explode ?? style === 'form';
    const kinds = [type].flat();
    const separator = quoted(SEPARATORS.get(style) ?? ',');
    if (style === 'label' || style === 'matrix')
      places.notes.push(limit(`${name} is sent as plain text, and not in the ${style} style.`));

    if (media) places[place].push([name, call('JSON.stringify', value)]);
    else if (kinds.includes('object') && style !== 'deepObject') {
      if (place === 'query' && isExploded) places.spread.push(value);
      else
        places[place].push([
          name,
          new Code(`${value.text} && Object.entries(${value.text}).flat().join(${separator})`),
        ]);
    } else if (type === 'array' && style === 'deepObject') places[place].push([`${name}[]`, value]);
    else if (kinds.includes('array') && place === 'query' && !isExploded)
      places.query.push([name, new Code(`${value.text} && [${value.text}].flat().join(${separator})`)]);
    else places[place].push([name, value]);
  }
  return places;
}

function repliesInJson(root: JsonObject, { fields }: Operation): boolean {
  return Object.entries(asObject(fields.responses)).some(([status, response]) => {
    const { content } = asObject(target(root, asText(asObject(response).$ref)) ?? response);
    return status.startsWith('2') && 'application/json' in asObject(content);
  });
}
