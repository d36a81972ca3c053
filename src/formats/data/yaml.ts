import { failure, type Result } from '../../schema/types.ts';
import type { JsonFile, ParsedFile, SourceFile } from '../types.ts';
import type { ParsedYaml } from './parse-yaml.ts';

const OF_OPENAPI = /^["']?(openapi|swagger)["']? ?: +["']?\d/m;
const OF_A_DEFINITION = /^[ -]{0,40}["']?(input_?schema|parameters(_?json_?schema)?)["']? ?:/im;
/** A marker, an item or a key. `name: type = value` is Python. */
const FIRST_LINE = /^(---|%YAML| *- | *["']?[\w$]+["']? ?:( [^=]*)?$)/;

/** Whether it is YAML that may hold tools. A project's other YAML files are not worth parsing. */
export function isYaml({ name, text }: SourceFile): boolean {
  if (/\.([cm]?[jt]sx?|py)$/i.test(name)) return false;
  if (OF_OPENAPI.test(text)) return true;
  const firstLine = text.split('\n', 1000).find((line) => !/^\s*(#|$)/.test(line)) ?? '';
  return (/\.ya?ml$/i.test(name) || FIRST_LINE.test(firstLine)) && OF_A_DEFINITION.test(text);
}

export async function readYaml(text: string, signal?: AbortSignal): Promise<Result<ParsedFile, string>> {
  const parsed = await parseInWorker(text, signal);
  if (!parsed.ok) return parsed;
  const { value, lines, problems } = parsed.value;
  const lineOf: JsonFile['lineOf'] = (path) =>
    lines.get(path.join('/')) ?? (path.length > 0 ? lineOf(path.slice(0, -1)) : 1);
  return { ok: true, value: { value, lineOf, problems } };
}

/** A large document takes seconds to parse. */
function parseInWorker(text: string, signal?: AbortSignal): Promise<Result<ParsedYaml, string>> {
  const worker = new Worker(new URL('./yaml.worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Result<ParsedYaml, string>>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<Result<ParsedYaml, string>>) => resolve(data);
    worker.onerror = () => resolve(failure('The YAML could not be read. Try the document as JSON.'));
    signal?.addEventListener('abort', () => resolve(failure('Reading was stopped.')));
    worker.postMessage(text);
  }).finally(() => worker.terminate());
}
