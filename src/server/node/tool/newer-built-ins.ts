// What JavaScript has on the page, and an older Node lacks.
import { nodeModule } from './modules.ts';

/** `sign` finds a use in the source, `owner[member]` is there on a Node that needs no help, and core-js has `entry`. */
const BUILT_INS: [sign: RegExp, owner: object, member: string, entry: string][] = [
  [/\bgroupBy\b/, Object, 'groupBy', 'object/group-by'],
  [/\bMap\.groupBy\b/, Map, 'groupBy', 'map/group-by'],
  [/\bgetOrInsert/, Map.prototype, 'getOrInsert', 'map'],
  [/\bwithResolvers\b/, Promise, 'withResolvers', 'promise/with-resolvers'],
  [/\bPromise\.try\b/, Promise, 'try', 'promise/try'],
  [/\bfromAsync\b/, Array, 'fromAsync', 'array/from-async'],
  [/\bRegExp\.escape\b/, RegExp, 'escape', 'regexp/escape'],
  [/\bsumPrecise\b/, Math, 'sumPrecise', 'math/sum-precise'],
  [/\bError\.isError\b/, Error, 'isError', 'error/is-error'],
  [
    /\.(union|intersection|\w*[dD]ifference|is(Subset|Superset|Disjoint)\w+)\(/,
    Set.prototype,
    'union',
    'set',
  ],
  [/\bIterator\b|\byield\b|\.(keys|values|entries)\(\)|\.matchAll\(/, globalThis, 'Iterator', 'iterator'],
];

/** Loading all of them would cost every run more than starting Node does. */
export function supplyNewerBuiltIns(source: string): void {
  for (const [sign, owner, member, entry] of BUILT_INS)
    if (!(member in owner) && sign.test(source)) nodeModule(`core-js/es/${entry}`);
}
