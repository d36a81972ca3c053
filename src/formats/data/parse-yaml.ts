import { isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments, type Document } from 'yaml';
import { describeProblem, losesDigits, type TextProblem } from '../../schema/json-text.ts';
import { MB } from '../../schema/limits.ts';
import { failure, type Json, type Result } from '../../schema/types.ts';
import { describeRounding } from './json.ts';

export interface ParsedYaml {
  /** Several documents make a list. */
  value: Json;
  /** By path, with a slash between its steps. */
  lines: Map<string, number>;
  problems: string[];
}

type Locate = (message: string, offset: number) => TextProblem;

/** An alias repeats its anchor, so a small file can stand for a huge value. */
const MAX_VALUES = 4 * MB;
/** Reaches the fields of a definition inside a request. */
const MAX_LOCATED_DEPTH = 6;

export function parseYaml(text: string): Result<ParsedYaml, string> {
  const lineCounter = new LineCounter();
  const locate: Locate = (message, offset) => {
    const { line, col: column } = lineCounter.linePos(offset);
    return { message, line, column };
  };
  const all = parseAllDocuments(text, {
    lineCounter,
    prettyErrors: false,
    merge: true,
    // The library's own check for repeated keys takes quadratic time.
    uniqueKeys: false,
    logLevel: 'silent',
  });
  const [firstError] = all.flatMap(({ errors }) => errors);
  if (firstError) {
    const problem = locate(`this is not valid YAML (${firstError.message})`, firstError.pos[0]);
    return failure(describeProblem(problem));
  }

  const documents = all.filter(({ contents }) => isMap(contents) || isSeq(contents));
  try {
    return { ok: true, value: { value: valueOf(documents), ...survey(documents, locate) } };
  } catch (error) {
    const cause =
      error instanceof TypeError ? 'An alias is part of its own anchor' : (error as Error).message;
    return failure(`The YAML cannot be read. ${cause}.`);
  }
}

/** A copy as JSON, which has no cycles and no values of YAML's own. */
function valueOf(documents: Document[]): Json {
  const values = documents.map((document): unknown => document.toJS({ maxAliasCount: -1 }));
  let count = 0;
  const json = JSON.stringify(values.length === 1 ? values[0] : values, (_key, value: unknown) => {
    if (++count > MAX_VALUES) throw new RangeError('Its aliases stand for too many values');
    return value;
  });
  return JSON.parse(json) as Json;
}

/** Finds where things are, and what the value has lost: the digits of a long number, or a key's earlier value. */
function survey(documents: Document[], locate: Locate): Omit<ParsedYaml, 'value'> {
  const lines = new Map<string, number>();
  const problems: string[] = [];
  const at = (node: unknown, message = ''): TextProblem =>
    locate(message, (isNode(node) && node.range?.[0]) || 0);

  function visit(node: unknown, path: (string | number)[], place = node): void {
    if (path.length <= MAX_LOCATED_DEPTH) lines.set(path.join('/'), at(place).line);
    if (isScalar(node) && typeof node.value === 'number' && losesDigits(node.source ?? ''))
      problems.push(describeRounding(at(node, `${node.source ?? ''} has too many digits for a JSON number`)));
    if (isSeq(node)) node.items.forEach((item, index) => visit(item, [...path, index]));
    if (!isMap(node)) return;
    const seen = new Set<string>();
    for (const { key, value } of node.items) {
      const name = isScalar(key) ? (key.source ?? '') : '';
      if (seen.has(name) && name !== '<<')
        problems.push(
          describeProblem(at(key, `"${name}" appears twice in one object, and only this one is read`)),
        );
      seen.add(name);
      visit(value, [...path, name], key);
    }
  }

  documents.forEach(({ contents }, index) => visit(contents, documents.length === 1 ? [] : [index]));
  return { lines, problems };
}
