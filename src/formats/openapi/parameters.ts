import { limit } from '../../source/adapt/notes.ts';
import type { Note } from '../../source/adapt/types.ts';
import { described } from '../../source/parameters/schemas.ts';
import { asObject, asText } from '../../tool/json.ts';
import type { Json, JsonObject } from '../../tool/types.ts';
import { call, Code, quoted, type Entry } from '../http/expressions.ts';
import { namesCredential } from '../http/names.ts';
import type { Access } from './access.ts';
import { parametersOf, target, type Operation } from './document.ts';
import type { Inputs } from './inputs.ts';

const PLACES = ['path', 'query', 'header', 'cookie'] as const;
const SEPARATORS = new Map([
  ['spaceDelimited', ' '],
  ['pipeDelimited', '|'],
]);

type Place = (typeof PLACES)[number];

/** What an operation sends in each place, its credentials included. */
export interface Parameters extends Record<Place, Entry[]> {
  /** Objects whose fields are each a parameter of the query. */
  spread: Code[];
  notes: Note[];
}

/** Makes an input of each parameter, or a secret of one that is named like a credential. @throws OperationError */
export function readParameters(
  root: JsonObject,
  operation: Operation,
  access: Access,
  inputs: Inputs,
): Parameters {
  const { query, header, cookie } = access.credentials;
  const sent: Parameters = {
    path: [],
    query: [...query],
    header: [...header],
    cookie: [...cookie],
    spread: [],
    notes: [],
  };
  for (const parameter of parametersOf(root, operation)) {
    const name = asText(parameter.name);
    const place = PLACES.find((each) => each === parameter.in);
    if (!name || !place) {
      sent.notes.push(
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
    const { type = 'string' } = { ...target(root, asText(schema.$ref)), ...schema };
    if (place !== 'path' && type === 'string' && namesCredential(name)) {
      sent[place].push([name, access.secret(name, isRequired, description)]);
      continue;
    }

    const value = inputs.add({ name, schema, isRequired }, place);
    const { style } = parameter;
    if (style === 'label' || style === 'matrix')
      sent.notes.push(limit(`${name} is sent as plain text, and not in the ${style} style.`));
    const styled: Entry | Code = media
      ? [name, call('JSON.stringify', value)]
      : inStyle(parameter, place, type, value);
    if (styled instanceof Code) sent.spread.push(styled);
    else sent[place].push(styled);
  }
  return sent;
}

/** The name and value to send, or the bare value of an object whose fields are sent each by itself. */
function inStyle(parameter: JsonObject, place: Place, type: Json, value: Code): Entry | Code {
  const name = asText(parameter.name);
  const style = asText(parameter.style) || (place === 'query' ? 'form' : 'simple');
  const isExploded = parameter.explode ?? style === 'form';
  const types = [type].flat();
  const joining = (list: string): Entry => [
    name,
    new Code(`${value.text} && ${list}.flat().join(${quoted(SEPARATORS.get(style) ?? ',')})`),
  ];

  if (style === 'deepObject') return [types.includes('array') ? `${name}[]` : name, value];
  if (types.includes('object'))
    return place === 'query' && isExploded ? value : joining(`Object.entries(${value.text})`);
  if (types.includes('array') && place === 'query' && !isExploded) return joining(`[${value.text}]`);
  return [name, value];
}
