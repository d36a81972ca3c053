/** Under this key, `inspect` carries the rest of its package to `util`, which then needs no copy of its own. */
export const FORMATTING = Symbol.for('toolwright.formatting');
