export const REDIRECTS = [301, 302, 303, 307, 308];

/** A `Response` with one of these may not be given a body. */
export const WITHOUT_BODY = [204, 205, 304];
