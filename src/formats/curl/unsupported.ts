import { has, only, valuesOf, type Option } from '../../text/curl/options.ts';
import type { Address } from './address.ts';
import { DATA_OPTIONS, fileIn } from './body.ts';
import { FORM_OPTIONS } from './form.ts';

/** Without them the request would reach another server, lack a part, or carry in clear a password that curl never sends. */
const ESSENTIAL =
  `unix-socket abstract-unix-socket connect-to resolve request-target config aws-sigv4 digest ntlm negotiate`.split(
    ' ',
  );

/** Why no tool can ask what the command asks, if none can. */
export function whyUnsupported(method: string, address: Address, options: Option[]): string | undefined {
  const [[essential] = []] = only(options, ...ESSENTIAL);
  if (essential)
    return `fetch has nothing like --${essential}, and without that it would be another request.`;

  const headers = valuesOf(options, 'header');
  if (headers.some((header) => header.startsWith('@')))
    return 'The command reads its headers from a file. Write each with -H.';
  const hosts = headers.flatMap((header) => /^host: *(\S+)/i.exec(header)?.[1] ?? []);
  const bare = (host: string): string => host.toLowerCase().replace(/:\d+$/, '');
  if (hosts.some((host) => bare(host) !== bare(address.host)))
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
