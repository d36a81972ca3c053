// The scripts that QuickJS evaluates when a tool first uses them.
import { text as assert } from './library/assert.ts?bundle';
import { text as axios } from './library/axios.ts?bundle';
import { text as buffer } from './library/buffer.ts?bundle';
import { text as clone } from './library/clone.ts?bundle';
import { text as codecs } from './library/codecs.ts?bundle';
import { text as crypto } from './library/crypto/index.ts?bundle';
import { text as events } from './library/events.ts?bundle';
import { text as fetch } from './library/fetch/index.ts?bundle';
import { text as fs } from './library/fs.ts?bundle';
import { text as intl } from './library/intl.ts?bundle';
import { text as node } from './library/node/index.ts?bundle';
import { text as nodeStream } from './library/node-stream/index.ts?bundle';
import { text as nodeUrl } from './library/node-url.ts?bundle';
import { text as performance } from './library/performance.ts?bundle';
import { text as querystring } from './library/querystring.ts?bundle';
import { text as streams } from './library/streams.ts?bundle';
import { text as stringDecoder } from './library/string-decoder.ts?bundle';
import { text as system } from './library/system/index.ts?bundle';
import { text as table } from './library/table.ts?bundle';
import { text as url } from './library/url.ts?bundle';
import { text as utilTypes } from './library/util-types.ts?bundle';
import { text as zlib } from './library/zlib/index.ts?bundle';
import { text as zod3 } from './library/zod3.ts?bundle';

export const LIBRARIES = {
  assert,
  axios,
  buffer,
  clone,
  codecs,
  crypto,
  events,
  fetch,
  fs,
  intl,
  node,
  nodeStream,
  nodeUrl,
  performance,
  querystring,
  streams,
  stringDecoder,
  system,
  table,
  url,
  utilTypes,
  zlib,
  zod3,
};

export type LibraryName = keyof typeof LIBRARIES;
