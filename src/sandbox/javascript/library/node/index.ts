// The small modules of Node that tools use.
import path from 'path-browserify';
import { missing } from '../common.ts';
import { timers, timersPromises } from './timers.ts';
import { util } from './util.ts';

/** The guest has the class already, since `process` is an emitter. */
const events = Object.assign(process.constructor, {
  setMaxListeners(count: number, ...targets: Partial<NodeJS.EventEmitter>[]) {
    if (targets.length === 0) Object.assign(events, { defaultMaxListeners: count });
    // An EventTarget has no limit here.
    for (const target of targets) target.setMaxListeners?.(count);
  },
  ...missing('events', 'on getEventListeners', "Use the emitter's own methods."),
});

export const modules = {
  console,
  events,
  path,
  'path/posix': path,
  process,
  timers,
  'timers/promises': timersPromises,
  tty: { isatty: () => false, ...missing('tty', 'ReadStream WriteStream', 'A tool has no terminal.') },
  util,
  get perf_hooks(): object {
    return { performance };
  },
};
