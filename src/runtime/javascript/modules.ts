import { RuleError } from '../job.ts';

const keep = <Definition>(definition: Definition): Definition => definition;

/** Stand-ins for the frameworks' own factories, which is all that is needed of them to define a tool. */
const MODULES = new Map<string, () => object>([
  ['@mastra/core/tools', () => ({ createTool: keep })],
  ['@openai/agents', () => ({ tool: keep })],
  ['ai', () => ({ tool: keep })],
]);

const ADVICE: [specifiers: string, advice: string][] = [
  ['http https http2 got ky request superagent undici cross-fetch isomorphic-fetch', 'Use fetch or axios.'],
  ['form-data', 'Use the global FormData.'],
  ['fs os', 'A tool has no files: take the data as an input, fetch it, or keep it in memory.'],
  [
    'net tls dns pg mysql mysql2 mongodb redis ioredis nodemailer ws',
    "A tool has no sockets: call the service's HTTP API with fetch.",
  ],
  ['child_process cluster worker_threads vm', 'A tool cannot start other programs.'],
  ['stream', 'Use the global ReadableStream, or whole values.'],
  ['string_decoder iconv-lite', 'Use TextDecoder.'],
  ['zlib', "Responses to fetch come decompressed. For other data, use Python's zlib or gzip."],
  ['uuid nanoid', 'Use crypto.randomUUID().'],
  ['crypto-js md5', 'Use the module crypto.'],
  ['moment moment-timezone dayjs date-fns luxon', 'Use Date and Intl.DateTimeFormat.'],
  ['qs', 'Use URLSearchParams.'],
  ['dotenv', 'Variables are in process.env already.'],
];

/** Lets tools import a module. `load` is called at each import, and not before. */
export function provideModule(specifier: string, load: () => object): void {
  MODULES.set(specifier, load);
}

/** Zod is large, so only the engines that need it are given it. */
export function provideZod(zod: { z: object }): void {
  for (const specifier of ['zod', 'zod/v4']) provideModule(specifier, () => zod);
  provideModule('@kikoyu/core', () => ({ createTool: keep, z: zod.z }));
}

export function requireModule(specifier: string): object {
  const name = specifier.replace(/^node:/, '');
  const load = MODULES.get(name);
  if (load) return load();

  const [root = ''] = name.split('/');
  const [, advice] = ADVICE.find(([specifiers]) => specifiers.split(' ').includes(root)) ?? [];
  const known = [...new Set(['zod', '@kikoyu/core', ...MODULES.keys()])].sort().join(', ');
  throw new RuleError(
    'unavailable',
    `The module "${specifier}" is not available. ${advice ?? `A tool can import ${known}.`}`,
  );
}
