// The same as SLOW_DISK=1, which not every shell that runs npm's scripts can set.
process.env.SLOW_DISK = '1';

export { default } from './playwright.config.ts';
