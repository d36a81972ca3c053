// The scripts that QuickJS evaluates when a tool first uses them.
import { text as axios } from './library/axios.ts?bundle';
import { text as buffer } from './library/buffer.ts?bundle';
import { text as clone } from './library/clone.ts?bundle';
import { text as codecs } from './library/codecs.ts?bundle';
import { text as crypto } from './library/crypto/index.ts?bundle';
import { text as events } from './library/events.ts?bundle';
import { text as fetch } from './library/fetch/index.ts?bundle';
import { text as intl } from './library/intl.ts?bundle';
import { text as node } from './library/node/index.ts?bundle';
import { text as performance } from './library/performance.ts?bundle';
import { text as streams } from './library/streams.ts?bundle';
import { text as table } from './library/table.ts?bundle';
import { text as url } from './library/url.ts?bundle';
import { text as zod3 } from './library/zod3.ts?bundle';

export const LIBRARIES = {
  axios,
  buffer,
  clone,
  codecs,
  crypto,
  events,
  fetch,
  intl,
  node,
  performance,
  streams,
  table,
  url,
  zod3,
};

export type LibraryName = keyof typeof LIBRARIES;
