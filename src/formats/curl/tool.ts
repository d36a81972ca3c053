import { change, limit, noteOn } from '../../source/survey/notes.ts';
import type { FoundTool } from '../../source/survey/types.ts';
import { objectOf } from '../../source/parameters/schemas.ts';
import { has, only, valuesOf, type Option } from '../../text/curl/options.ts';
import { nameOfRequest, ownerOf, serviceOf, snakeCase } from '../http/names.ts';
import { notesOnHeaders, requestSource } from '../http/request.ts';
import { Blanks, type SecretValues } from './blanks.ts';
import { DATA_OPTIONS, fileIn } from './body.ts';
import { FORM_OPTIONS } from './form.ts';
import { methodOf, REQUEST_OPTIONS, requestOf } from './request.ts';
import { splitUrl, tellingWords, type UrlParts } from './url.ts';

/** Without them the request would reach another server, lack a part, or carry in clear a password that curl never sends. */
const ESSENTIAL =
  `unix-socket abstract-unix-socket connect-to resolve request-target config aws-sigv4 digest ntlm negotiate`.split(
    ' ',
  );

const UNDERSTOOD = [...REQUEST_OPTIONS, 'url', 'max-time'];

/** The tool for one address of a command, or the reason why there is none. */
export function curlTool(urlText: string, options: Option[], secretValues: SecretValues): FoundTool | string {
  const url = splitUrl(urlText);
  if (!/^(https?)?$/.test(url.scheme)) return `A tool speaks HTTP, not ${url.scheme}.`;
  const host = /^[\p{L}\d_.:[\]-]+$/u.test(url.host) ? URL.parse(`${url.scheme}://${url.host}`)?.host : '';
  if (host === undefined || !url.host) return 'Its URL is not valid.';
  const method = methodOf(options);
  if (!/^[A-Z-]+$/.test(method)) return 'The value of --request is not an HTTP method.';
  const unsupported = whyUnsupported(method, url, options);
  if (unsupported) return unsupported;

  const blanks = new Blanks(host ? ownerOf(host) : ownerInTemplate(url.host), secretValues);
  const { request, notes } = requestOf(method, url, options, blanks);
  const words = tellingWords(url);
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

/** Why no tool can ask what the command asks, if none can. */
function whyUnsupported(method: string, url: UrlParts, options: Option[]): string | undefined {
  const [[essential] = []] = only(options, ...ESSENTIAL);
  if (essential)
    return `fetch has nothing like --${essential}, and without that it would be another request.`;

  const headers = valuesOf(options, 'header');
  if (headers.some((header) => header.startsWith('@')))
    return 'The command reads its headers from a file. Write each with -H.';
  const hosts = headers.flatMap((header) => /^host: *(\S+)/i.exec(header)?.[1] ?? []);
  const bare = (host: string): string => host.toLowerCase().replace(/:\d+$/, '');
  if (hosts.some((host) => bare(host) !== bare(url.host)))
    return 'fetch cannot send a Host header that differs from the URL. Put that host in the URL.';

  if (valuesOf(options, 'form').some((part) => /^[^=]*=@[^";,]*,/.test(part)))
    return 'The command sends several files as one part. Give each its own -F.';

  const data = only(options, ...DATA_OPTIONS, 'upload-file');
  const readsFile = data.some((option) => fileIn(option) !== undefined);
  if (readsFile && (data.length > 1 || has(options, 'get')))
    return 'The command mixes a file into its other data or its query. Write the file’s content in the command.';
  const hasBody =
    has(options, ...FORM_OPTIONS) ||
    (!has(options, 'get') && data.some(([, text]) => !/^(\{\})?$/.test(text)));
  if (hasBody && /^(GET|HEAD)$/.test(method))
    return `fetch cannot send a body with ${method}. Use -X POST if the server takes that, or -G to put the data in the query.`;
  return undefined;
}
