import { change } from '../notes.ts';
import type { Note, PythonFramework } from '../types.ts';
import { nameOf, type PythonTool } from './find-tools.ts';
import type { PythonModule } from './statements.ts';

interface Prepared {
  /** An expression for a function that is called as the tool's own would be. */
  callee: string;
  note: Note;
}

/** Puts around `callee` what its framework had set up, if the tool's `source` relies on that. */
export function prepare(
  callee: string,
  source: string,
  module: PythonModule,
  tools: PythonTool[],
  { preparation }: PythonFramework,
): Prepared | undefined {
  if (preparation === 'lifespan') return inLifespan(callee, source, module);
  return preparation === 'invoke' ? withInvoke(callee, source, tools) : undefined;
}

function inLifespan(callee: string, source: string, module: PythonModule): Prepared | undefined {
  const name = /\blifespan ?= ?(\w+)/.exec(module.source)?.[1] ?? '';
  const lifespan = module.values.get(name);
  if (lifespan?.kind !== 'FunctionDefinition') return undefined;
  const globals = lifespan.text.match(/(?<=\bglobal [\w, ]{0,200})\w+/g) ?? [];
  if (!new RegExp(`\\b(${['lifespan_context', ...globals].join('|')})\\b`).test(source)) return undefined;
  return {
    callee: `in_lifespan(${name}, ${callee})`,
    note: change(`${name} starts and ends around each call, and not once for the server.`),
  };
}

function withInvoke(callee: string, source: string, tools: PythonTool[]): Prepared | undefined {
  const called = tools
    .flatMap(({ mark, definition }) => (mark === 'decorator' ? nameOf(definition) : []))
    .filter((name) => new RegExp(`\\b${name}\\.(a?invoke|run|func)\\b`).test(source));
  if (called.length === 0) return undefined;
  return {
    callee: `with_invoke([${called.join(', ')}], ${callee})`,
    note: change(`Gave ${called.join(', ')} the invoke method of a tool.`),
  };
}
