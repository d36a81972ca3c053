import { asObject, asText } from '../../schema/json.ts';
import { partsOf } from '../../schema/references.ts';
import type { JsonObject, Schema } from '../../schema/types.ts';
import { limit } from '../../source/survey/notes.ts';
import type { Note } from '../../source/survey/types.ts';
import { described } from '../../source/parameters/schemas.ts';
import { mayNameCredential, namesCredential } from '../http/credential-names.ts';
import { call, type Code, type KeyValue } from '../http/expressions.ts';
import { jsonCode } from '../http/int64.ts';
import { isJsonType } from '../http/request.ts';
import type { Access, CredentialPlace } from './access.ts';
import { possibleTypes } from './composition.ts';
import { OperationError, parametersOf, type Operation } from './document.ts';
import type { Inputs } from './inputs.ts';
import { inHeader, inPath, inQuery, styledValue } from './styles.ts';

const PLACES = ['path', 'query', 'header', 'cookie'] as const;
const DESCRIBES_CREDENTIAL =
  /\b(o?auth|authenticat\w+|authori[sz]\w+|(api|access)[ _-]?(key|token)|credentials?|secret|bearer|jwt)\b/i;

/** What an operation sends in each place, its credentials included. */
export interface Parameters extends Record<CredentialPlace, KeyValue[]> {
  /** The encoded text for each placeholder. */
  path: Map<string, Code>;
  notes: Note[];
}

/** Makes an input of each parameter, or a secret of one that holds a credential. @throws OperationError */
export function readParameters(
  root: JsonObject,
  operation: Operation,
  access: Access,
  inputs: Inputs,
): Parameters {
  const sent: Parameters = { path: new Map(), query: [], header: [], cookie: [], notes: [] };
  // A cookie's value is copied from a browser or a response, so it is encoded already.
  const addSecret = (place: CredentialPlace, [name, value]: KeyValue): number =>
    sent[place].push([name, place === 'cookie' ? call('unencoded', value) : value]);
  for (const place of ['query', 'header', 'cookie'] as const)
    for (const entry of access.credentials[place]) addSecret(place, entry);

  for (const parameter of parametersOf(root, operation)) {
    const name = asText(parameter.name);
    const place = PLACES.find((each) => each === parameter.in);
    if (!name || !place) {
      sent.notes.push(noteOnUnplaced(parameter));
      continue;
    }
    const isSet = place === 'header' && /^(accept|content-type)$/i.test(name);
    // Some APIs choose their version by it.
    const accepted = isSet && /^accept$/i.test(name) && asText(asObject(parameter.schema).default);
    if (accepted && isJsonType(accepted)) sent.header.push([name, accepted]);
    if (isSet || access.isCredential(place, name)) continue;

    const isRequired = parameter.required === true || place === 'path';
    const description = asText(parameter.description);
    const [mediaType, media] = Object.entries(asObject(parameter.content))[0] ?? [];
    const schema = described(asObject(asObject(media).schema ?? parameter.schema), description);
    if (place !== 'path' && takesAnyText(root, schema) && holdsCredential(name, place, schema, access)) {
      addSecret(place, [name, access.secret(name, isRequired, description)]);
      continue;
    }

    const value = inputs.add({ name, schema, isRequired }, place);
    const spansSegments = place === 'path' && wideMarks(name).some((mark) => operation.path.includes(mark));
    const rules = spansSegments ? { ...parameter, allowReserved: true } : parameter;
    const styled =
      mediaType && isJsonType(mediaType)
        ? styledValue(root, { name, schema: { type: 'string' } }, jsonCode(value, schema, root, name), {})
        : styledValue(root, { name, schema }, value, rules);
    if (place === 'path') sent.path.set(name, inPath(styled));
    else sent[place].push(place === 'header' ? [name, inHeader(styled)] : inQuery(styled));
  }
  return sent;
}

/** How Google and AWS mark a placeholder whose value may hold slashes. */
function wideMarks(name: string): string[] {
  return [`{+${name}}`, `{${name}+}`];
}

/** @throws OperationError */
function noteOnUnplaced({ name, required }: JsonObject): Note {
  const cause = `parameter ${asText(name) || 'without a name'} is not in the path, the query, a header or a cookie`;
  if (required === true) throw new OperationError(`Its required ${cause}.`);
  return limit(`The ${cause}, so it is left out.`);
}

function takesAnyText(root: JsonObject, schema: Schema): boolean {
  const isChoice = partsOf([schema], root).some((part) => part.enum ?? part.const);
  return !isChoice && possibleTypes(root, schema).every((type) => type === 'string');
}

/** Where the name leaves it open, the description decides, then the place, then whether the API has other credentials. */
function holdsCredential(name: string, place: CredentialPlace, schema: Schema, access: Access): boolean {
  if (namesCredential(name)) return true;
  const description = asText(schema.description);
  if (!mayNameCredential(name)) return /^key$/i.test(name) && /\bapi[ _-]?key\b/i.test(description);
  if (DESCRIBES_CREDENTIAL.test(description) && /(key|token|auth|appid)$/i.test(name)) return true;
  if (place !== 'query') return true;
  return /^(token|auth)$/i.test(name) && description === '' && !access.hasCredentials;
}
