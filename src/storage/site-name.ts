/** Starts every database, channel and key name. The base path keeps two copies on one origin apart. */
export const SITE_NAME = `toolwright:${new URL('.', location.href).pathname}`;
