// The small modules of Node that tools use.
import EventEmitter from 'events/events.js';
import path from 'path-browserify';
import { assert, strictAssert } from './assert.ts';
import { querystring } from './querystring.ts';
import { timers, timersPromises } from './timers.ts';
import { urlModule } from './url.ts';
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
    return urlModule();
  },
  get perf_hooks(): object {
    return { performance };
  },
};
