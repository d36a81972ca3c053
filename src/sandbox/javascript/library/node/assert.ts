import { missing } from '../common.ts';
import { inspect } from '../core.ts';
import { isDeepEqual } from './deep-equal.ts';

type Message = string | Error;
type Comparison = (actual: unknown, expected: unknown) => boolean;

class AssertionError extends Error {
  override name = 'AssertionError';
  readonly code = 'ERR_ASSERTION';

  constructor({
    message,
    ...details
  }: {
    message?: string;
    actual?: unknown;
    expected?: unknown;
    operator?: string;
  }) {
    super(message);
    Object.assign(this, details);
  }
}

function fail(message: Message = 'Failed', details?: object): never {
  throw message instanceof Error ? message : new AssertionError({ message, ...details });
}

function asserting(operator: string, holds: Comparison): unknown {
  return (actual: unknown, expected: unknown, message?: Message) => {
    if (!holds(actual, expected))
      fail(message ?? `${operator} failed for ${inspect(actual)} and ${inspect(expected)}`, {
        actual,
        expected,
        operator,
      });
  };
}

function bothWays(name: string, opposite: string, holds: Comparison): Record<string, unknown> {
  return {
    [name]: asserting(name, holds),
    [opposite]: asserting(opposite, (actual, expected) => !holds(actual, expected)),
  };
}

function createAssert(isStrict: boolean): object {
  function ok(actual: unknown, message: Message = 'The expression evaluated to a falsy value'): void {
    if (!actual) fail(message, { actual, expected: true, operator: '==' });
  }
  return Object.assign(ok, {
    ok,
    fail,
    AssertionError,
    // eslint-disable-next-line eqeqeq -- The loose comparison is defined by this operator.
    ...bothWays('equal', 'notEqual', (a, b) => Object.is(a, b) || (!isStrict && a == b)),
    ...bothWays('strictEqual', 'notStrictEqual', Object.is),
    ...bothWays('deepEqual', 'notDeepEqual', (a, b) => isDeepEqual(a, b, isStrict)),
    ...bothWays('deepStrictEqual', 'notDeepStrictEqual', (a, b) => isDeepEqual(a, b, true)),
    ...bothWays(
      'match',
      'doesNotMatch',
      (text, pattern) => typeof text === 'string' && (pattern as RegExp).test(text),
    ),
    ...missing('assert', 'throws doesNotThrow rejects doesNotReject ifError', 'Use try and catch.'),
  });
}

export const strictAssert = createAssert(true);
export const assert = Object.assign(createAssert(false), { strict: strictAssert });
