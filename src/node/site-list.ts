/** Lies in every built site. */
export const SITE_LIST = 'toolwright-site.json';

/** The files of one build, by their paths in the site. The service worker and this list itself are not among them. */
export interface SiteList {
  /** Changes if any file does. */
  build: string;
  /** Each file's hash, as `fetch` takes it for `integrity`. */
  files: Record<string, string>;
  /** The large files that are kept for offline use only once they have been needed. */
  optional: string[];
}

export const SERVICE_WORKER = 'service-worker.js';
