// The modules from outside the project: the tool's npm packages, and those that every tool has.
import type { Import } from '../../tool/program.ts';
import { RuleError } from '../job.ts';

/** What a bundle of packages evaluates to: a loader for each import, by its kind and specifier. */
export type PackageEntries = Record<string, (() => unknown) | undefined>;

/** What a bundle calls for a module that it left out. `packageName` is the one that asks. */
export type RequireForPackage = (specifier: string, packageName?: string) => unknown;

const keep = <Definition>(definition: Definition): Definition => definition;

/** Stand-ins for the frameworks' own factories, which is all that is needed of them to define a tool. */
const MODULES = new Map<string, () => object>([
  ['@mastra/core/tools', () => ({ createTool: keep })],
  ['@openai/agents', () => ({ tool: keep })],
  ['ai', () => ({ tool: keep })],
]);

const ADVICE: [specifiers: string, advice: string][] = [
  ['http https http2', 'A tool has no sockets. Use fetch, axios, or a package that is built on fetch.'],
  ['net tls dns dgram', "A tool has no sockets: call the service's HTTP API with fetch."],
  ['child_process cluster worker_threads vm', 'A tool cannot start other programs.'],
];

let packages: PackageEntries = {};
const loadedPackages = new Map<string, { exports: unknown } | { thrown: unknown }>();

/** Lets tools import a module. `load` is called at each import, and not before. */
export function provideModule(specifier: string, load: () => object): void {
  MODULES.set(specifier, load);
}

/** Zod is large, so only the engines that need it are given it. */
export function provideZod(zod: { z: object }): void {
  for (const specifier of ['zod', 'zod/v4']) provideModule(specifier, () => zod);
  provideModule('@kikoyu/core', () => ({ createTool: keep, z: zod.z }));
}

/** A package runs when it is first imported. */
export function providePackages(evaluate: (require: RequireForPackage) => PackageEntries): void {
  packages = evaluate(requireForPackage);
}

export function isPackage(specifier: string): boolean {
  return keyOf(specifier, 'import') !== undefined;
}

function keyOf(specifier: string, kind: Import['kind']): string | undefined {
  return [kind, 'import', 'require'].map((each) => `${each}:${specifier}`).find((each) => each in packages);
}

export function requireModule(specifier: string, kind: Import['kind']): unknown {
  const key = keyOf(specifier, kind);
  return key === undefined ? builtInModule(specifier) : loadPackage(key, specifier);
}

export function builtInModule(specifier: string): object {
  const name = specifier.replace(/^node:/, '');
  const load = MODULES.get(name);
  if (load) return load();
  throw new RuleError('unavailable', `The module "${specifier}" is not available. ${adviceOnModule(name)}`);
}

function loadPackage(key: string, specifier: string): unknown {
  let loaded = loadedPackages.get(key);
  try {
    loaded ??= { exports: packages[key]?.() };
  } catch (thrown) {
    const isOfEngine = thrown instanceof RuleError || (thrown as Error | null)?.name === 'InternalError';
    const message = `The package "${specifier}" failed as it loaded. ${String(thrown)}`;
    loaded = { thrown: isOfEngine ? thrown : new RuleError('unavailable', message) };
  }
  loadedPackages.set(key, loaded);
  if ('thrown' in loaded) throw loaded.thrown;
  return loaded.exports;
}

/** Packages often import a module that only some of their functions use. So one that tools lack fails when it is used. */
function requireForPackage(specifier: string, packageName?: string): unknown {
  const name = specifier.replace(/^node:/, '');
  if (packageName === undefined) return requireModule(specifier, 'require');
  if (MODULES.has(name)) return builtInModule(name);
  const refusing = (member: string): unknown =>
    function (): never {
      const message = `The package ${packageName} needs ${member} of Node's "${name}" module. ${adviceOnModule(name)}`;
      throw new RuleError('unavailable', message);
    };
  const members = new Proxy(Object.prototype, {
    get: (plain, member) =>
      typeof member === 'symbol' || member in plain || ['__esModule', 'default', 'then'].includes(member)
        ? (Reflect.get(plain, member) as unknown)
        : refusing(member),
  });
  // A bundle copies a module's own keys, and keeps its prototype.
  return Object.create(members) as unknown;
}

export function adviceOnModule(name: string): string {
  const [root = ''] = name.split('/');
  const [, advice] = ADVICE.find(([specifiers]) => specifiers.split(' ').includes(root)) ?? [];
  if (name.includes('@', 1))
    return "Import a package by its name, and list its version under Packages in the tool's settings.";
  return (
    advice ??
    "A tool can import the project's files by relative path, npm packages by name, and some of Node's modules."
  );
}
