// Each object here stands for one of the worker's own, and has the members that the browser gives that one.
import { defineMethods } from '../guest/define.ts';
import { pack } from '../intl-values.ts';
import type { ServiceShape } from '../native/intl.ts';
import { native } from './core.ts';

type Service = (new (locales?: unknown, options?: unknown) => object) & { prototype: object };

/** Getters that give a bound function, so that `list.sort(collator.compare)` works. */
const BOUND = ['format', 'compare'];
/** Node 20 has these as getters, and browsers as methods such as `getWeekInfo`. */
const LOCALE_INFO = /^get([A-Z])(\w+)$/;

const ids = new WeakMap<object, number>();

function use(service: string, object: object, member: string, values: unknown[]): unknown {
  const id = ids.get(object);
  if (id === undefined)
    throw new TypeError(`Method Intl.${service}.prototype.${member} called on incompatible receiver`);
  if (service === 'DateTimeFormat' && /^format(ToParts)?$/.test(member) && values[0] === undefined)
    values[0] = Date.now();
  if (member === 'compare' || member === 'segment') values = [String(values[0]), String(values[1])];

  const answer = native('intlUse', id, member, values.map(pack));
  if (member === 'segment') return segmentsOf(String(values[0]), answer as Intl.SegmentData[]);
  return member === 'maximize' || member === 'minimize' ? new (services.Locale as Service)(answer) : answer;
}

function segmentsOf(input: string, found: Omit<Intl.SegmentData, 'input'>[]): object {
  const all = found.map(({ segment, index, ...rest }) => ({ segment, index, input, ...rest }));
  return {
    [Symbol.iterator]: () => all.values(),
    containing: (at = 0) => all.find(({ segment, index }) => at >= index && at < index + segment.length),
  };
}

function createService(name: string, { methods, getters }: ServiceShape): Service {
  // Not a class, because the older services can be called without `new`.
  function Service(this: object | undefined, locales?: unknown, options?: unknown): object {
    const object = this instanceof Service ? this : (Object.create(prototype) as object);
    ids.set(object, native('intlCreate', name, pack(locales), pack(options)));
    return object;
  }
  const prototype = Service.prototype as object;
  Object.defineProperty(Service, 'name', { value: name });
  Object.defineProperty(prototype, Symbol.toStringTag, { value: `Intl.${name}` });
  if (name !== 'Locale')
    defineMethods(Service, { supportedLocalesOf: staticMethod(name, 'supportedLocalesOf') });

  function defineGetter(key: string, member = key): void {
    Object.defineProperty(prototype, key, {
      configurable: true,
      get(this: object) {
        return BOUND.includes(key)
          ? (...values: unknown[]) => use(name, this, key, values.slice(0, key === 'format' ? 1 : 2))
          : use(name, this, member, []);
      },
    });
  }
  for (const getter of getters) defineGetter(getter);
  for (const method of methods) {
    defineMethods(prototype, {
      [method](this: object, ...values: unknown[]) {
        return use(name, this, method, values);
      },
    });
    const [, initial, rest = ''] = LOCALE_INFO.exec(method) ?? [];
    if (initial) defineGetter(initial.toLowerCase() + rest, method);
  }
  return Service as unknown as Service;
}

function staticMethod(service: string | null, method: string): unknown {
  return (...values: unknown[]) => native('intlStatic', service, method, values.map(pack));
}

const services = Object.fromEntries(
  Object.entries(native('intlShapes')).map(([name, shape]) => [name, createService(name, shape)]),
);

const namespace = { [Symbol.toStringTag]: 'Intl' };
defineMethods(namespace, {
  ...services,
  getCanonicalLocales: staticMethod(null, 'getCanonicalLocales'),
  supportedValuesOf: staticMethod(null, 'supportedValuesOf'),
});

export { namespace as Intl };
