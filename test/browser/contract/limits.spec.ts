import { launchOptions } from '../../support/browser.ts';
import { contract } from '../../support/contract.ts';
import { test } from '../../support/fixtures.ts';
import { limits } from './limits.ts';

// As in people's browsers: optimised code recurses less deep, and the sandbox has a process of its own.
test.use({ launchOptions });

contract(limits);
