import { entry } from './entry.ts';
import { environment } from './environment.ts';
import { files } from './files.ts';
import { limits } from './limits.ts';
import { parameters } from './parameters.ts';
import { results } from './results.ts';
import { stacks } from './stacks.ts';

/** The calling rules but the limits, which are the sandbox's own work. */
export const RULES = { ...entry, ...parameters, ...results, ...environment, ...files, ...stacks };

/** Both the page and the exported servers are held to these. */
export const CASES = { ...RULES, ...limits };

/** In the page each Python tool starts a worker, so its cases run in test/python unless they need a browser. */
export const runsInNode = ({ language, needsBrowser }) => language === 'python' && !needsBrowser;
