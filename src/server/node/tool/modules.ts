// The modules that a tool can import on the page, and no others, so that what works in one place works in both.
import { createRequire } from 'node:module';
import { provideModule, provideZod } from '../../../runtime/javascript/modules.ts';
import { nodeFetchOn } from '../../../sandbox/javascript/guest/node-fetch.ts';
import { checkAxios, type CheckRequest } from './checked-requests.ts';

const OF_NODE =
  'assert assert/strict buffer console constants crypto events os path path/posix perf_hooks process punycode querystring stream stream/consumers stream/promises stream/web string_decoder timers timers/promises tty url util util/types zlib';

export const nodeModule: (name: string) => object = createRequire(import.meta.url);

/** The large ones are loaded now, off the tool's clock, and only for a tool that names them. */
export async function provideModules(
  source: string,
  usesZod: boolean,
  isTesting: boolean,
  check?: CheckRequest,
): Promise<void> {
  for (const name of OF_NODE.split(' ')) provideModule(name, () => nodeModule(name));
  let nodeFetch: object | undefined;
  provideModule('node-fetch', () => (nodeFetch ??= nodeFetchOn(globalThis)));
  // For an import whose name is worked out.
  for (const name of ['axios', 'zod/v3', 'zod-to-json-schema']) provideModule(name, () => nodeModule(name));
  if (usesZod) provideZod(await import('zod'));
  if (source.includes('zod/v3')) {
    const zod3 = await import('zod/v3');
    provideModule('zod/v3', () => zod3);
  }
  if (source.includes('zod-to-json-schema')) {
    const converter = await import('zod-to-json-schema');
    provideModule('zod-to-json-schema', () => converter);
  }
  if (!source.includes('axios')) return;

  const { default: axios, getAdapter } = await import('axios');
  // Its usual adapter opens sockets, which no recorded response could answer.
  if (isTesting) {
    axios.defaults.adapter = async (config) => {
      const response = await getAdapter('fetch')({ ...config, env: { ...config.env, fetch } });
      return response.data instanceof ArrayBuffer
        ? { ...response, data: Buffer.from(response.data) }
        : response;
    };
  }
  if (check) checkAxios(axios, check);
  provideModule('axios', () => axios);
}
