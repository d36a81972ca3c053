// The small modules of Node that tools use.
import EventEmitter from 'events/events.js';
import path from 'path-browserify';
import { missing } from '../common.ts';
import { assert, strictAssert } from './assert.ts';
import { querystring } from './querystring.ts';
import { timers, timersPromises } from './timers.ts';
import { util } from './util.ts';

export const modules = {
  assert,
  'assert/strict': strictAssert,
  events: EventEmitter,
  path,
  process,
  querystring,
  timers,
  'timers/promises': timersPromises,
  util,
  get url(): object {
    return {
      URL,
      URLSearchParams,
      ...missing('url', 'parse format resolve domainToASCII domainToUnicode', 'Use new URL(text, base).'),
      ...missing('url', 'fileURLToPath pathToFileURL', 'A tool has no files.'),
    };
  },
  get perf_hooks(): object {
    return { performance };
  },
};
