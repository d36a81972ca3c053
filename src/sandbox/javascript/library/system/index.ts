// The modules that describe the system that a tool is on.
import constants from 'unenv/node/constants';
import { builtinModules } from 'unenv/node/module';
import { createRequire } from '../core.ts';
import { os } from './os.ts';

const isBuiltin = (name: string): boolean => builtinModules.includes(name.replace(/^node:/, ''));

export const modules = { constants, module: { builtinModules, createRequire, isBuiltin }, os };
