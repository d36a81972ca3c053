import type { EntryPlan, Parameter } from '../../tool/program.ts';
import { RuleError } from '../job.ts';
import { namesOf, type ToolObject } from './tool-object.ts';
import type { TopLevel } from './top-level.ts';

export interface Entry {
  name: string;
  callee: (...values: unknown[]) => unknown;
  /** Gives `this` for the call. It may build an instance, so it is only asked when the call is made. */
  owner?: () => unknown;
  parameters?: Parameter[];
  toolObject?: ToolObject;
}

/** Finds the function that the plan names, now that the top-level code has run. */
export function resolveEntry(plan: EntryPlan, topLevel: TopLevel, toolName: string): Entry | undefined {
  if (plan.kind === 'tool-object') return toolObjectEntry(topLevel, toolName);
  if (plan.kind !== 'function') return undefined;

  return functionEntry(plan, topLevel.ending?.entry?.());
}

/** `found` is the value of the path's first name. */
export function functionEntry(plan: { path: string[]; parameters?: Parameter[] }, found: unknown): Entry {
  const [, method] = plan.path;
  const { callee, owner } = method === undefined ? { callee: found } : methodOf(found, method);
  if (typeof callee !== 'function') {
    throw new RuleError(
      'unavailable',
      `The entry function "${plan.path.join('.')}" is not a function of this code.`,
    );
  }
  return {
    name: plan.path.at(-1) ?? '',
    callee: callee as Entry['callee'],
    owner,
    parameters: plan.parameters,
  };
}

function methodOf(holder: unknown, name: string): { callee: unknown; owner?: () => unknown } {
  const members = Object(holder) as Record<string, unknown>;
  const onInstances = typeof holder === 'function' && !Object.hasOwn(holder, name);
  if (!onInstances) return { callee: members[name], owner: () => holder };

  const inherited = (members.prototype as Record<string, unknown> | undefined)?.[name];
  const construct = (): Record<string, unknown> => new (holder as new () => Record<string, unknown>)();
  if (inherited) return { callee: inherited, owner: construct };
  // A field that holds an arrow function exists only on an instance.
  const instance = construct();
  return { callee: instance[name], owner: () => instance };
}

function toolObjectEntry({ toolObjects }: TopLevel, toolName: string): Entry | undefined {
  const runnable = toolObjects.filter(({ value }) => typeof value.execute === 'function');
  if (runnable.length === 0) return undefined;

  const chosen =
    runnable.length === 1 ? runnable[0] : runnable.find((object) => namesOf(object).includes(toolName));
  if (!chosen) {
    const listed = runnable.map((object) => namesOf(object)[0] ?? '(no name)').join(', ');
    throw new RuleError(
      'unavailable',
      `The code defines several tools (${listed}). Give this tool the name of the one to call.`,
    );
  }
  return {
    name: 'execute',
    callee: chosen.value.execute as Entry['callee'],
    owner: () => chosen.value,
    toolObject: chosen,
  };
}
