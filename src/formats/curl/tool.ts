import { change, limit, noteOn } from '../../source/adapt/notes.ts';
import type { AdaptedTool } from '../../source/adapt/types.ts';
import { objectOf } from '../../source/parameters/schemas.ts';
import { valuesOf, type Option } from '../../text/curl/options.ts';
import { nameOfRequest, ownerOf, serviceOf, snakeCase } from '../http/names.ts';
import { notesOnHeaders, requestSource } from '../http/request.ts';
import { addressOf, tellingWords } from './address.ts';
import { Blanks, type SecretValues } from './blanks.ts';
import { methodOf, REQUEST_OPTIONS, requestOf } from './request.ts';
import { whyUnsupported } from './unsupported.ts';

const UNDERSTOOD = [...REQUEST_OPTIONS, 'url', 'max-time'];

/** The tool for one address of a command, or the reason why there is none. */
export function curlTool(url: string, options: Option[], secretValues: SecretValues): AdaptedTool | string {
  const address = addressOf(url);
  if (!/^(https?)?$/.test(address.scheme)) return `A tool speaks HTTP, not ${address.scheme}.`;
  const host = /^[\p{L}\d_.:[\]-]+$/u.test(address.host)
    ? URL.parse(`${address.scheme}://${address.host}`)?.host
    : '';
  if (host === undefined || !address.host) return 'Its URL is not valid.';
  const method = methodOf(options);
  if (!/^[A-Z-]+$/.test(method)) return 'The value of --request is not an HTTP method.';
  const unsupported = whyUnsupported(method, address, options);
  if (unsupported) return unsupported;

  const blanks = new Blanks(host ? ownerOf(host) : ownerInTemplate(address.host), secretValues);
  const { request, notes } = requestOf(method, address, options, blanks);
  const words = tellingWords(address);
  const seconds = Number(valuesOf(options, 'max-time').at(-1));
  return {
    fields: {
      name: nameOfRequest(method, [serviceOf(host), ...words]),
      description: `Sends a ${method} request${words.length > 0 ? ` for ${words.join('/')}` : ''} to ${host || 'the API'}.`,
      inputSchema: objectOf(blanks.fields),
      language: 'javascript',
      source: requestSource(request),
      variables: [...blanks.variables.values()],
      hosts: host ? [host] : [],
      ...(seconds > 0 && { limits: { timeoutMs: Math.ceil(seconds * 1000) } }),
    },
    notes: [
      change(
        'Wrote the command as code that calls fetch. Describe what it is for, so that a model can choose it.',
      ),
      ...noteOn(
        blanks.fields.map(({ name }) => name),
        (list) => change(`Made inputs of ${list}. The command’s own values are their defaults.`),
      ),
      ...noteOn(blanks.credentials.values(), (list) =>
        change(`Took the credentials out, and kept no copy. Set ${list} before the first run.`),
      ),
      ...notes,
      ...notesOnHeaders(request.headers),
      ...noteOn(
        options.flatMap(([name]) => (UNDERSTOOD.includes(name) ? [] : (name.length > 1 ? '--' : '-') + name)),
        (list) => limit(`fetch has nothing like ${list}, so the request is made without that.`),
      ),
      ...(host ? [] : [limit('Its host is in a variable. Add that host to the tool before the first run.')]),
    ],
  };
}

/** What a host that is still to be filled in says of its owner: the `gitlab` of `$GITLAB_URL`. */
function ownerInTemplate(host: string): string {
  const words = snakeCase(host).split('_');
  return words.filter((word) => !/^(api|base|url|uri|host|server|endpoint|www|com)$/.test(word)).join('_');
}
