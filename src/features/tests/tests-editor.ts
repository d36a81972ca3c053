import type { SavedDraft } from '../../app/store/saved-draft.svelte.ts';
import type { ExpectedField } from '../../runtime/testing/expectation.ts';
import { parseObjectText } from '../../schema/arguments-text.ts';
import { formatJson, own, withKey } from '../../schema/json.ts';
import { describeProblem, parseJsonText } from '../../schema/json-text.ts';
import { VALUE_LIMITS } from '../../schema/limits.ts';
import type { Result, Json } from '../../schema/types.ts';
import type { SavedTest } from '../../tool/types.ts';

/** The parts of a test that are typed as text. */
export type Part = 'arguments' | 'fixtures' | ExpectedField;

type Typed = Partial<Record<string, string>> | null;

/** These are typed as they are, and the others as JSON. */
const PLAIN_TEXT: Part[] = ['error', 'forModel'];

export function readPart(part: Part, text: string): Result<Json, string> {
  if (PLAIN_TEXT.includes(part)) return { ok: true, value: text };
  if (!['output', 'contains', 'requests'].includes(part)) return parseObjectText(text);
  const parsed = parseJsonText(text, { maxDepth: VALUE_LIMITS.depth, lenient: true });
  return parsed.ok
    ? { ok: true, value: parsed.value.value }
    : { ok: false, error: describeProblem(parsed.error) };
}

/** A tool's saved tests. Half-typed JSON is kept beside its test, which holds the last valid value. */
export class TestsEditor {
  readonly #saved: SavedDraft;

  constructor(saved: SavedDraft) {
    this.#saved = saved;
  }

  get tests(): SavedTest[] {
    return this.#saved.tool.tests ?? [];
  }

  add(test: SavedTest): void {
    this.#write([...this.tests, test], this.#typed);
  }

  remove(index: number): void {
    this.#write(this.tests.toSpliced(index, 1), this.#typed.toSpliced(index, 1));
  }

  /** What was half typed in the test is dropped, unless only its name changes. */
  change(index: number, fields: SavedTest): void {
    const typed = 'name' in fields ? this.#typed : this.#typed.with(index, null);
    this.#write(this.tests.with(index, { ...this.tests[index], ...fields }), typed);
  }

  textOf(index: number, part: Part): string {
    const test = this.tests[index] ?? {};
    const value =
      part === 'arguments' || part === 'fixtures' ? (test[part] ?? {}) : own(test.expect ?? {}, part);
    const isPlain = typeof value === 'string' && (part === 'arguments' || PLAIN_TEXT.includes(part));
    return this.#typed[index]?.[part] ?? (isPlain ? value : formatJson(value ?? null));
  }

  setText(index: number, part: Part, text: string): void {
    const read = readPart(part, text);
    if (read.ok) this.setPart(index, part, read.value);
    else this.#write(this.tests, this.#typed.with(index, { ...this.#typed[index], [part]: text }));
  }

  /** With no value, the part is removed. */
  setPart(index: number, part: Part, value: Json | undefined): void {
    const test = this.tests[index] ?? {};
    const fields =
      part === 'arguments' || part === 'fixtures'
        ? { [part]: value }
        : { expect: withKey(test.expect ?? {}, part, value) };
    const stillTyped = Object.entries(this.#typed[index] ?? {}).filter(([name]) => name !== part);
    this.#write(
      this.tests.with(index, { ...test, ...fields }),
      this.#typed.with(index, stillTyped.length > 0 ? Object.fromEntries(stillTyped) : null),
    );
  }

  get #typed(): Typed[] {
    return this.tests.map((_test, index) => this.#saved.draft.unfinished.testTexts?.[index] ?? null);
  }

  #write(tests: SavedTest[], typed: Typed[]): void {
    const testTexts = typed.some((texts) => texts !== null) ? typed : undefined;
    this.#saved.edit({ tests: tests.length > 0 ? tests : undefined }, { testTexts });
  }
}
