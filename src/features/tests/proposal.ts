// From a run that was made to a test that makes it again.
import type { MadeRun } from '../../app/run/recording.ts';
import { runTest } from '../../call/page.ts';
import { splitBatch } from '../../runtime/batch.ts';
import { secretRedactor, type Redact } from '../../runtime/secrets.ts';
import { parseArguments } from '../../schema/arguments-text.ts';
import { asArray, asObject, sameJson, withKey, without } from '../../schema/json.ts';
import type { JsonObject } from '../../schema/types.ts';
import { serverOf } from '../../tool/server.ts';
import type { Run, SavedTest, Tool } from '../../tool/types.ts';
import { expectationOf } from './expectations.ts';

export interface Proposal {
  test: Required<Omit<SavedTest, 'name'>>;
  /** The run of the test as proposed. For an AI tool or a server's, the run that was made. */
  replay: Run;
  /** What the run that was made gave, if the replay gave something else. */
  original?: JsonObject;
}

/** A test takes one call, so a batch gives one choice for each of its items. */
export function callsIn({ argumentsText, isFromModel }: MadeRun, tool: Tool): string[] {
  const items = tool.batch && isFromModel && parseArguments(argumentsText).ok && splitBatch(argumentsText);
  return items && items.ok && items.value.length > 0 ? items.value : [argumentsText];
}

export async function proposeTest(
  tool: Tool,
  made: MadeRun,
  secrets: [name: string, value: string][],
  choice: { argumentsText: string; keepsContext: boolean; signal: AbortSignal },
): Promise<Proposal> {
  const values = parseArguments(choice.argumentsText);
  // Arguments that are not JSON are worth a test too, and stay text.
  const given = values.ok ? values.value : choice.argumentsText;
  const recorded = { ...made.recording } as JsonObject;
  const fixtures = choice.keepsContext ? recorded : without(recorded, 'context');

  // Their tests are live, so they are not made again here.
  if (tool.language === 'instruction' || serverOf(tool)) {
    const { error, output = null } = made.run;
    const expect: JsonObject = error ? { error: error.message } : { contains: output };
    const unused = serverOf(tool) ? ['now', 'seed', 'env', 'secrets'] : ['now', 'seed'];
    return {
      test: { arguments: given, fixtures: without(fixtures, ...unused), expect },
      replay: made.run,
    };
  }

  // The run had a word that is a secret redacted, and the test knows no secrets.
  const hide = secretRedactor(secrets);
  const { test, run } = await replayed(tool, { arguments: given, fixtures }, hide, choice.signal);
  const expect = expectationOf(run, test.fixtures);
  const outcome = ({ error, output = null }: Run): JsonObject =>
    error ? { error: error.message } : { output };
  const isComparable =
    choice.argumentsText === made.argumentsText && (made.run.error ?? made.run.output) !== undefined;
  const differs = isComparable && !sameJson(hide(outcome(made.run)), hide(outcome(run)));
  return { test: { ...test, expect }, replay: run, ...(differs && { original: outcome(made.run) }) };
}

type Given = Required<Pick<SavedTest, 'arguments' | 'fixtures'>>;

/**
 * A URL or a body may hold the time, a random id or a signature made with a secret, and is then another in the test
 * than it was live. Such a response is filed under the request that the test makes.
 */
async function replayed(
  tool: Tool,
  given: Given,
  hide: Redact,
  signal: AbortSignal,
): Promise<{ test: Given; run: Run }> {
  let test = given;
  for (let settled = 0; ;) {
    const { run } = await runTest(tool, test, 0, { signal });
    const replies = asArray(test.fixtures.http).map(asObject);
    const place = run.requests.findIndex(({ failure }) => failure === 'not-recorded');
    const [request, reply] = [run.requests[place], replies[place]];
    if (place < settled || !request || !reply || !isSameEndpoint(request, reply, hide)) return { test, run };
    const http = replies.with(place, {
      ...reply,
      url: request.url,
      ...('requestBody' in reply && { requestBody: request.body ?? '' }),
    });
    test = { ...test, fixtures: withKey(test.fixtures, 'http', http) };
    settled = place + 1;
  }
}

const RANDOM_ID_OR_TIME = /[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}|\b1\d{9}(?:\d{3})?\b/g;

function isSameEndpoint(request: Run['requests'][number], reply: JsonObject, hide: Redact): boolean {
  const endpoint = (url: unknown): string =>
    hide(String(url))
      .replace(/[?#].*/s, '')
      .replace(RANDOM_ID_OR_TIME, '');
  return request.method === reply.method && endpoint(request.url) === endpoint(reply.url);
}
