import type { Schema } from '../../../tool/types.ts';
import { arrayOf, guessed, recordOf, unionOf } from '../schemas.ts';

const text = (format: string): Schema => ({ type: 'string', format });

const SIMPLE_TYPES = new Map(
  Object.entries<Schema>({
    str: { type: 'string' },
    int: { type: 'integer' },
    float: { type: 'number' },
    bool: { type: 'boolean' },
    // A Decimal is made from text just as well.
    Decimal: guessed({ type: 'number' }),
    date: text('date'),
    datetime: text('date-time'),
    UUID: text('uuid'),
    UUID4: text('uuid'),
    EmailStr: text('email'),
    HttpUrl: text('uri'),
    AnyUrl: text('uri'),
    PositiveInt: { type: 'integer', exclusiveMinimum: 0 },
    PositiveFloat: { type: 'number', exclusiveMinimum: 0 },
    NonNegativeInt: { type: 'integer', minimum: 0 },
    NonNegativeFloat: { type: 'number', minimum: 0 },
  }),
);

/** A type of Python's own, of `typing` or of pydantic. One that is not known allows anything. */
export function builtInType(name: string, typeArguments: Schema[]): Schema {
  const [first = {}, second] = typeArguments;
  if (/^([lL]ist|[tT]uple|(Mutable)?Sequence|Iterable|Collection|[dD]eque)$/.test(name))
    return arrayOf(first);
  if (/^([sS]et|frozenset|FrozenSet)$/.test(name)) return { ...arrayOf(first), uniqueItems: true };
  if (/^([dD]ict|(Mutable)?Mapping|OrderedDict|defaultdict)$/.test(name)) return recordOf(second);
  if (/^(Required|NotRequired|ReadOnly|Final)$/.test(name)) return first;
  if (name === 'Optional') return unionOf([first, { type: 'null' }]);
  if (name === 'Union') return unionOf(typeArguments);
  return SIMPLE_TYPES.get(name) ?? {};
}
