import { expectedCalls, withExpectedCalls, type Suite } from '../../agent/evaluation/suite.ts';

/** What a person typed into a suite, fit to leave the browser. */
export function redactSuite(
  { system, cases }: Suite,
  redact: (text: string, place: string) => string,
): Pick<Suite, 'system' | 'cases'> {
  return {
    system: redact(system, 'System prompt'),
    cases: cases.map((item, index) => {
      const inCase = (text: string): string => redact(text, `Case ${index + 1}`);
      const calls = expectedCalls(item).map((call) => ({
        ...call,
        argumentsText: inCase(call.argumentsText),
      }));
      return withExpectedCalls({ ...item, prompt: inCase(item.prompt) }, calls);
    }),
  };
}
