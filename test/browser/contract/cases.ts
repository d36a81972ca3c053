import { entry } from './entry.ts';
import { environment } from './environment.ts';
import { limits } from './limits.ts';
import { parameters } from './parameters.ts';
import { results } from './results.ts';

/** The calling rules, to which both the page and the exported servers are held. */
export const CASES = { ...entry, ...parameters, ...results, ...environment, ...limits };
