// JSON has no dates, so each `z.date()` of a tool's parameters is made to read ISO text.
import type * as Zod from 'zod';
import type * as Zod3 from 'zod/v3';
import { builtInModule } from '../modules.ts';
import { isZod3, isZod4 } from './schema.ts';

/** Where the definition of a schema keeps the schemas inside it, in either version. */
const CHILD_KEYS =
  'shape element type schema innerType options items rest left right valueType catchall in'.split(' ');

export function takeDatesAsText(node: unknown, seen = new Set<unknown>()): void {
  if (typeof node !== 'object' || node === null || seen.has(node)) return;
  seen.add(node);
  let children: unknown[];
  if (isZod4(node)) children = adaptZod4(node);
  else if (isZod3(node)) children = adaptZod3(node);
  else children = Object.values(node);
  for (const child of children) takeDatesAsText(child, seen);
}

/** Gives the schemas inside it. */
function adaptZod4({ _zod: internals }: Zod.ZodType): unknown[] {
  const definition: Record<string, unknown> = { ...internals.def };
  if (definition.type === 'date') {
    const run = internals.run.bind(internals);
    internals.run = (payload, context) =>
      run(Object.assign(payload, { value: asDate(payload.value) }), context);
  }
  // A lazy schema keeps what it stands for here.
  const { innerType } = internals as { innerType?: unknown };
  return [...CHILD_KEYS.map((key) => definition[key]), innerType];
}

function adaptZod3(schema: Zod3.ZodTypeAny): unknown[] {
  const definition = schema._def as Record<string, unknown>;
  if (definition.typeName === 'ZodDate') {
    const parse = schema._parse.bind(schema);
    schema._parse = (input) => parse(Object.assign(input, { data: asDate(input.data) }));
  }
  if (definition.typeName === 'ZodLazy') {
    // It may build a new schema each time that it is asked.
    const getter = definition.getter as () => unknown;
    definition.getter = () => {
      const inner = getter();
      takeDatesAsText(inner, new Set([schema]));
      return inner;
    };
  }
  return [...CHILD_KEYS.map((key) => definition[key]), (schema as { shape?: unknown }).shape];
}

/** `new Date` alone would take 30 February for a day of March. */
function asDate(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const [, day = ''] =
    /^(.{10})(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?$/i.exec(value) ?? [];
  const { regexes } = builtInModule('zod') as typeof Zod;
  return regexes.date.test(day) ? new Date(value) : value;
}
