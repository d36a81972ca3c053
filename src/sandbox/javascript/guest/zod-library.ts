// Loaded only into the engines of tools that import Zod.
export * as zod from 'zod';
