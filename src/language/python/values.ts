// What a module returns and stores, for comparing with the tool's schemas.
import { literalValue } from '../../source/parameters/python/literals.ts';
import { argumentsOf, descendantsOf, itemsOf, type Node } from '../../source/parameters/python/tree.ts';
import { insertion } from '../document.ts';
import type { ToolTypes } from '../tool-types.ts';
import type { Edit, Mark, Span } from '../types.ts';
import { checkResult, checkWrite, type JsonKind, type Value } from '../value-check.ts';
import { resultsOf, type Reading } from './tool-document.ts';

/** As a result's conversion to JSON has them. */
const KINDS: [type: RegExp, kind: JsonKind][] = [
  [/^(str|LiteralString|bytes|date|datetime|Decimal|UUID|Literal\[['"].*\])$/, 'string'],
  [/^(int|float|float \| int|int \| float|Literal\[-?\d[\d, -]*\])$/, 'number'],
  [/^(bool|Literal\[(True|False)\])$/, 'boolean'],
  [/^(list|tuple|set)\[[^|]*\]$/, 'array'],
  [/^dict\[[^|]*\]$/, 'object'],
];

/** Pyright tells the type of an expression only inside `reveal_type`, so the check has two steps. */
export class ValueCheck {
  readonly #checks: (() => Mark[])[] = [];
  /** Those that are no literals, by where they start. */
  readonly #unknown = new Map<number, Value>();

  constructor(reading: Reading, { result, stores }: ToolTypes, isOwnSource: boolean) {
    for (const expression of isOwnSource && result.kind !== 'any' ? resultsOf(reading) : []) {
      const value = this.#valueOf(expression);
      this.#checks.push(() => checkResult(value, result));
    }

    for (const call of descendantsOf(reading.module)) {
      if (call.kind !== 'CallExpression' || call.children[0]?.text !== 'memory.set_content') continue;
      const { positional, keywords } = argumentsOf(call);
      const name = literalValue(positional[0] ?? keywords.get('memory_store_name'));
      const content = positional[1] ?? keywords.get('content');
      const shape = typeof name === 'string' ? stores.get(name) : undefined;
      if (typeof name !== 'string' || !shape || !content) continue;
      const value = this.#valueOf(content);
      this.#checks.push(() => checkWrite(value, shape, name));
    }
  }

  get edits(): Edit[] {
    return [...this.#unknown.values()].flatMap(({ from, to }) => [
      insertion(from, 'reveal_type('),
      insertion(to, ')'),
    ]);
  }

  /** `revealed` are Pyright's answers, at their places in the source. */
  marks(revealed: (Span & { message: string })[]): Mark[] {
    for (const { from, message } of revealed) {
      const [, type = ''] = /" is "(.*)"$/s.exec(message) ?? [];
      const value = this.#unknown.get(from);
      if (value) value.kind = KINDS.find(([pattern]) => pattern.test(type))?.[1];
    }
    return this.#checks.flatMap((check) => check());
  }

  #valueOf(node: Node): Value {
    const span = { from: node.start, to: node.start + node.text.length };
    const items = itemsOf(node);
    if (node.kind === 'DictionaryExpression') return this.#objectOf(node);
    if (node.kind === 'ArrayExpression') {
      const plain = items.flatMap(([item, more]) => (item && !more ? item : []));
      return { ...span, kind: 'array', items: plain.map((item) => this.#valueOf(item)) };
    }
    const literal = literalValue(node);
    if (literal === null) return { ...span, kind: 'null' };
    if (literal !== undefined && typeof literal !== 'object')
      return { ...span, kind: typeof literal as JsonKind, literal };
    // Half-typed code could leave a bracket open.
    if (!descendantsOf(node).some(({ kind }) => kind === '⚠') && node.kind !== '⚠')
      this.#unknown.set(span.from, span);
    return span;
  }

  #objectOf(node: Node): Value {
    const fields = new Map<string, Value>();
    let isWhole = true;
    for (const [keyNode, colon, value, more] of itemsOf(node)) {
      const key = literalValue(keyNode);
      if (typeof key === 'string' && colon?.kind === ':' && value && !more)
        fields.set(key, this.#valueOf(value));
      else {
        // It may add any field, and replace those before it.
        fields.clear();
        isWhole = false;
      }
    }
    return { from: node.start, to: node.start + 1, kind: 'object', fields, isWhole };
  }
}
