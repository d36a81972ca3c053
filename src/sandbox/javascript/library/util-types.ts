import types from 'util/support/types.js';
import { missing } from './common.ts';

const hasTag = (tag: string) => (value: unknown) =>
  Object.prototype.toString.call(value) === `[object ${tag}]`;

export const modules = {
  'util/types': {
    ...types,
    isCryptoKey: hasTag('CryptoKey'),
    isDate: hasTag('Date'),
    isExternal: () => false,
    // The package's own miss an async generator, and take any thenable for a promise.
    isAsyncFunction: (value: unknown) =>
      hasTag('AsyncFunction')(value) || hasTag('AsyncGeneratorFunction')(value),
    isGeneratorFunction: (value: unknown) =>
      hasTag('GeneratorFunction')(value) || hasTag('AsyncGeneratorFunction')(value),
    isGeneratorObject: (value: unknown) => hasTag('Generator')(value) || hasTag('AsyncGenerator')(value),
    isPromise: (value: unknown) => value instanceof Promise,
    isKeyObject: hasTag('KeyObject'),
    isModuleNamespaceObject: hasTag('Module'),
    isNativeError: hasTag('Error'),
    isRegExp: hasTag('RegExp'),
    ...missing('util.types', 'isProxy', 'QuickJS cannot tell a proxy from its target.'),
  },
};
