// The modules that describe the system that a tool is on.
import constants from 'unenv/node/constants';
import { builtinModules } from 'unenv/node/module';
import { os } from './os.ts';

const CREATE_REQUIRE = Symbol.for('toolwright.createRequire');

type CreateRequire = (from: string | URL) => unknown;

const createRequire: CreateRequire = (from) =>
  (Reflect.get(globalThis, CREATE_REQUIRE) as CreateRequire)(from);

const isBuiltin = (name: string): boolean => builtinModules.includes(name.replace(/^node:/, ''));

export const modules = { constants, module: { builtinModules, createRequire, isBuiltin }, os };
