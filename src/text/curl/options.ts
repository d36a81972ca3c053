import { failure, type Result } from '../../schema/types.ts';

export type Option = [name: string, value: string];

const names = (text: string): Set<string> => new Set(text.split(/\s+/));

const SHORT = new Map(
  `A:user-agent b:cookie c:cookie-jar C:continue-at d:data D:dump-header e:referer E:cert f:fail F:form g:globoff G:get
  H:header i:include I:head J:remote-header-name k:insecure K:config L:location m:max-time n:netrc N:no-buffer o:output
  O:remote-name q:disable r:range s:silent S:show-error T:upload-file u:user U:proxy-user v:verbose w:write-out x:proxy
  X:request y:speed-time Y:speed-limit z:time-cond #:progress-bar 0:http1.0 4:ipv4 6:ipv6`
    .split(/\s+/)
    .map((pair) => [pair.charAt(0), pair.slice(2)]),
);

const WITH_VALUE =
  names(`abstract-unix-socket aws-sigv4 cacert capath cert cert-type ciphers config connect-timeout connect-to continue-at
  cookie cookie-jar data data-ascii data-binary data-raw data-urlencode dump-header form form-string header interface
  json key key-type limit-rate max-filesize max-redirs max-time netrc-file noproxy oauth2-bearer output output-dir pass
  proto proxy proxy-header proxy-user range referer request request-target resolve retry retry-delay retry-max-time socks5
  socks5-hostname speed-limit speed-time stderr time-cond tls-max trace trace-ascii unix-socket upload-file url
  url-query user user-agent variable write-out`);

/** These are about curl's own output and connection, and change nothing that a server is asked. */
const HARMLESS =
  names(`basic compressed connect-timeout create-dirs disable dump-header fail fail-with-body globoff
  http1.0 http1.1 http2 http3 include ipv4 ipv6 location max-redirs no-buffer no-progress-meter output output-dir
  progress-bar proto remote-header-name remote-name show-error silent stderr tlsv1.2 tlsv1.3 trace trace-ascii verbose
  write-out`);

/** The words after `curl` as options, in order and by their long names. An address is the option `url`. */
export function optionsIn(words: string[]): Result<Option[], string> {
  const options: Option[] = [];
  const rest = words.toReversed();
  for (let word = rest.pop(); word !== undefined; word = rest.pop()) {
    // Word processors and blogs turn two hyphens into a dash.
    const [, long, attached] = /^(?:--|[–—])([\w.-]+)(?:=(.*))?$/s.exec(word) ?? [];
    const given: [name: string, value?: string][] = long
      ? [[SHORT.get(long) ?? long, attached]]
      : /^-./.test(word)
        ? shortOptions(word.slice(1))
        : [['url', word]];
    for (const [name, own] of given) {
      const value = own ?? (WITH_VALUE.has(name) ? rest.pop() : '');
      if (value === undefined) return failure(`The value of --${name} is missing.`);
      if (!HARMLESS.has(name)) options.push([name, value]);
    }
  }
  return { ok: true, value: options };
}

/** `-sSXPOST` is `-s -S -X POST`. */
function shortOptions(letters: string): [name: string, value?: string][] {
  const options: [name: string, value?: string][] = [];
  for (let index = 0; index < letters.length; index++) {
    const name = SHORT.get(letters.charAt(index)) ?? letters.charAt(index);
    if (WITH_VALUE.has(name)) return [...options, [name, letters.slice(index + 1) || undefined]];
    options.push([name]);
  }
  return options;
}

export function only(options: Option[], ...wanted: string[]): Option[] {
  return options.filter(([name]) => wanted.includes(name));
}

export function has(options: Option[], ...wanted: string[]): boolean {
  return only(options, ...wanted).length > 0;
}

export function valuesOf(options: Option[], name: string): string[] {
  return only(options, name).map(([, value]) => value);
}

/** `name=value` or `Name: value` at its first separator. The value is `undefined` if there is none. */
export function splitAt(text: string, separator: string): [string, string | undefined] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + 1)];
}
