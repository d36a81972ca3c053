import { formatJson, isObject } from '../../schema/json.ts';
import type { JsonObject } from '../../schema/types.ts';
import { host } from './host.ts';
import { Turns } from './turns.ts';

/** The file that holds the stores which outlast the process. Write it only during a turn. */
export class MemoryFile {
  readonly path: string;
  readonly turns: Turns;

  constructor(path: string) {
    this.path = path;
    this.turns = new Turns(path);
  }

  read(): JsonObject {
    const content = parsed(host.readFile(this.path)?.trim() || '{}');
    if (isObject(content)) return content;
    throw new Error(`The memory file ${this.path} is not a JSON object. Fix it or delete it.`);
  }

  write(content: JsonObject): void {
    host.writeFile(this.path, `${formatJson(content)}\n`);
  }
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
