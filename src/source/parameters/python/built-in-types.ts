import type { Schema } from '../../../schema/types.ts';
import { arrayOf, recordOf, unionOf } from '../schemas.ts';

const text = (format: string): Schema => ({ type: 'string', format });

const SIMPLE_TYPES = new Map(
  Object.entries<Schema>({
    str: { type: 'string' },
    int: { type: 'integer' },
    float: { type: 'number' },
    bool: { type: 'boolean' },
    Decimal: { type: ['number', 'string'] },
    bytes: { type: 'string' },
    Path: { type: 'string' },
    PurePath: { type: 'string' },
    PurePosixPath: { type: 'string' },
    // The formats `time` and `duration` refuse `10:30` and `PT1.5S`, which Python reads.
    time: { type: 'string', pattern: '^\\d\\d:\\d\\d', examples: ['14:30:00'] },
    timedelta: { type: ['string', 'number'], examples: ['PT1H30M'] },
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
  // An item that is sent twice is taken once.
  if (/^(set|frozenset|(Frozen|Abstract|Mutable)?Set)$/.test(name)) return arrayOf(first);
  if (name === 'Counter') return recordOf({ type: 'integer' });
  if (/^([dD]ict|(Mutable)?Mapping|OrderedDict|defaultdict|DefaultDict)$/.test(name)) return recordOf(second);
  if (/^(Required|NotRequired|ReadOnly|Final|RootModel)$/.test(name)) return first;
  if (name === 'Optional') return unionOf([first, { type: 'null' }]);
  if (name === 'Union') return unionOf(typeArguments);
  return SIMPLE_TYPES.get(name) ?? {};
}
