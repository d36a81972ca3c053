/** Starts every database, channel and key name. The base path keeps two copies on one origin apart. */
export const SITE_NAME = `toolwright:${new URL('.', location.href).pathname}`;

/** The project that a URL opens if it names none. Its storage has the site's own name. */
export const FIRST_PROJECT = 'first';

/** Starts the names of one project's database, channel and keys. */
export function storageNameOf(projectId: string): string {
  return projectId === FIRST_PROJECT ? SITE_NAME : `${SITE_NAME}:project:${projectId}`;
}
