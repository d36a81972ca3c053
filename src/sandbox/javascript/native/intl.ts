import { unpack, type Packed } from '../intl-values.ts';

type Members = Record<string, unknown>;
type Method = (...values: unknown[]) => unknown;

interface Service {
  new (locales: unknown, options: unknown): Members;
  prototype: object;
  supportedLocalesOf(locales: unknown): string[];
}

export interface ServiceShape {
  methods: string[];
  getters: string[];
}

interface IntlNatives {
  intlShapes(): Record<string, ServiceShape>;
  /** Gives the number by which the guest knows the object. Equal arguments give the same one. */
  intlCreate(service: string, locales: Packed, options: Packed): number;
  intlUse(id: number, member: string, values: Packed[]): unknown;
  intlStatic(service: string | null, method: string, values: Packed[]): unknown;
  toLocale(method: string, subject: Packed, locales: Packed, options: Packed): string;
  localeCompare(text: string, other: string, locales: Packed, options: Packed): number;
}

const DEFAULT_LOCALE = 'en-US';
const SERVICES =
  'Collator DateTimeFormat DisplayNames DurationFormat ListFormat Locale NumberFormat PluralRules RelativeTimeFormat Segmenter'.split(
    ' ',
  );
const STATICS = ['getCanonicalLocales', 'supportedValuesOf', 'supportedLocalesOf'];
/** The worker's memory is outside the tool's limit, so what a run keeps there has limits of its own. */
const MAX_LIVE_OBJECTS = 200;
const MAX_RECIPES_LENGTH = 2 ** 24;

function serviceNamed(name: string): Service {
  if (!SERVICES.includes(name)) throw new TypeError(`Intl.${name} is not a constructor`);
  return Reflect.get(Intl, name) as Service;
}

function shapeOf(name: string): ServiceShape {
  const members = Object.entries(Object.getOwnPropertyDescriptors(serviceNamed(name).prototype));
  return {
    methods: members.filter(([key, { value }]) => value && key !== 'constructor').map(([key]) => key),
    getters: members.filter(([, descriptor]) => 'get' in descriptor).map(([key]) => key),
  };
}

function inUtc(options: unknown): unknown {
  if (options === null) return null;
  const { timeZone = 'UTC' } = (options ?? {}) as Members;
  return { ...options, timeZone };
}

/** The browser's `Intl`, with the tools' locale and time zone in place of the person's. */
export function intlNatives(warn: (warning: string) => void): IntlNatives {
  const recipes: string[] = [];
  const ids = new Map<string, number>();
  const live = new Map<number, Members>();
  let recipesLength = 0;

  function withFallback(service: string, locales: unknown): string[] {
    const wanted = Intl.getCanonicalLocales(locales as string[]);
    const [first] = wanted;
    const supported = serviceNamed(service).supportedLocalesOf(wanted);
    if (first && supported.length === 0)
      warn(`This browser has no ${service} data for the locale ${first}, so ${DEFAULT_LOCALE} was used.`);
    return [...supported, DEFAULT_LOCALE];
  }

  function build(recipe: string): Members {
    const [service, ...values] = JSON.parse(recipe) as [string, Packed, Packed];
    const [locales, options] = values.map(unpack);
    return new (serviceNamed(service))(
      service === 'Locale' ? locales : withFallback(service, locales),
      service === 'DateTimeFormat' ? inUtc(options) : options,
    );
  }

  function objectOf(id: number, recipe = recipes[id] ?? ''): Members {
    const object = live.get(id) ?? build(recipe);
    if (live.size >= MAX_LIVE_OBJECTS) live.clear();
    live.set(id, object);
    return object;
  }

  function intlCreate(...values: [string, Packed, Packed]): number {
    const recipe = JSON.stringify(values);
    if (!ids.has(recipe)) {
      recipesLength += recipe.length;
      if (recipesLength > MAX_RECIPES_LENGTH)
        throw new RangeError('The options given to Intl in one run passed the limit of 16 MB.');
      objectOf(recipes.length, recipe);
      ids.set(recipe, recipes.push(recipe) - 1);
    }
    return ids.get(recipe) ?? 0;
  }

  function intlUse(id: number, member: string, values: Packed[]): unknown {
    if (member in Object.prototype && member !== 'toString') throw new TypeError(`Intl has no ${member}`);
    const object = objectOf(id);
    const found = object[member];
    const answer = typeof found === 'function' ? (found as Method).apply(object, values.map(unpack)) : found;
    if (answer instanceof Intl.Locale) return answer.toString();
    if (member !== 'segment') return answer;
    // Each segment holds the whole text, which would be sent as many times.
    return Array.from(answer as Intl.Segments, ({ segment, index, isWordLike }) => ({
      segment,
      index,
      isWordLike,
    }));
  }

  return {
    intlCreate,
    intlUse,
    intlShapes: () =>
      Object.fromEntries(SERVICES.filter((name) => name in Intl).map((name) => [name, shapeOf(name)])),
    localeCompare: (text, other, locales, options) =>
      intlUse(intlCreate('Collator', locales, options), 'compare', [text, other]) as number,
    intlStatic(service, method, values) {
      if (!STATICS.includes(method)) throw new TypeError(`Intl has no ${method}`);
      return (Reflect.get(service === null ? Intl : serviceNamed(service), method) as Method)(
        ...values.map(unpack),
      );
    },
    toLocale(method, packed, locales, options) {
      const subject = unpack(packed);
      if (!method.startsWith('toLocale')) throw new TypeError(`${method} takes no locale`);
      if (typeof subject === 'number' || typeof subject === 'bigint')
        return intlUse(intlCreate('NumberFormat', locales, options), 'format', [packed]) as string;
      const values =
        subject instanceof Date
          ? [withFallback('DateTimeFormat', unpack(locales)), inUtc(unpack(options))]
          : [[...Intl.getCanonicalLocales(unpack(locales) as string[]), DEFAULT_LOCALE]];
      return ((subject as Members)[method] as Method).apply(subject, values) as string;
    },
  };
}
