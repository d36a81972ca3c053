import { limits } from '../../contract/limits.ts';
import { launchOptions } from '../../support/browser.ts';
import { contract } from '../../support/contract.ts';
import { test } from '../../support/fixtures.ts';

// As in people's browsers: optimised code recurses less deep, and the sandbox has a process of its own.
test.use({ launchOptions });

contract(limits);
