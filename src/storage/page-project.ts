// A page belongs to one project, which its URL names. Switching loads the page anew, so nothing of one reaches another.
import { FIRST_PROJECT, SITE_NAME } from './names.ts';

const LAST_PROJECT = `${SITE_NAME}:last-project`;

/** The URL named no route either, so the project is the one that was open last. */
export const isBareVisit = location.search === '' && location.hash === '';

export const PAGE_PROJECT =
  new URLSearchParams(location.search).get('project') ?? (isBareVisit ? lastProject() : FIRST_PROJECT);

/** `hash` is a route. Without one, the first project's URL would open the last project. */
export function projectHref(id: string, hash = '#/'): string {
  return `${location.pathname}${id === FIRST_PROJECT ? '' : `?project=${encodeURIComponent(id)}`}${hash}`;
}

/** Has a reload open this project, and so the next bare visit. */
export function rememberPageProject(): void {
  if (isBareVisit && PAGE_PROJECT !== FIRST_PROJECT)
    history.replaceState(null, '', projectHref(PAGE_PROJECT));
  try {
    if (PAGE_PROJECT === FIRST_PROJECT) localStorage.removeItem(LAST_PROJECT);
    else localStorage.setItem(LAST_PROJECT, PAGE_PROJECT);
  } catch {
    // The next visit opens the first project.
  }
}

function lastProject(): string {
  try {
    return localStorage.getItem(LAST_PROJECT) ?? FIRST_PROJECT;
  } catch {
    return FIRST_PROJECT;
  }
}
