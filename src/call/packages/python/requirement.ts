import { satisfies, validRange } from '@renovatebot/pep440';
import { markerHolds } from './markers.ts';
import { PackageError } from '../package-error.ts';
import { MARKER_VALUES } from './platform.ts';

export interface Requirement {
  name: string;
  extras: string[];
  /** Such as `>=2,<3`. Empty for any version. */
  specifier: string;
  /** Empty if it always applies. */
  marker: string;
}

const MAX_LENGTH = 1000;
const REQUIREMENT = /^([a-z\d](?:[\w.-]*[a-z\d])?)\s*(?:\[([\w.,\s-]*)\])?([^;]*)(?:;(.+))?$/i;

/** The one spelling of a project's or an extra's name. */
export function normalName(name: string): string {
  return name
    .trim()
    .toLowerCase()
    .replace(/[-_.]+/g, '-');
}

/** Reads one requirement as pip takes it. Throws a `PackageError` that says what is wrong. */
export function parseRequirement(text: string): Requirement {
  if (text.length > MAX_LENGTH)
    throw new PackageError(`A requirement may have at most ${MAX_LENGTH} characters.`);
  if (/:\/\/|\.whl$/.test(text))
    throw new PackageError(
      `"${text}" is a URL or a file. Add the wheel on the Settings screen, and name it here.`,
    );
  const [, name, extras = '', versions = '', marker = ''] = REQUIREMENT.exec(text.trim()) ?? [];
  const specifier = versions
    .trim()
    .replace(/^\((.*)\)$/, '$1')
    .trim();
  if (name === undefined || !validRange(specifier))
    throw new PackageError(`"${text}" is not a requirement. Write one on each line, such as pydantic>=2.`);
  return {
    name: normalName(name),
    extras: extras.split(',').map(normalName).filter(Boolean),
    specifier,
    marker,
  };
}

/** Reads a tool's `packages`, in which a line may have a comment as in a requirements.txt. Gives those that apply. */
export function readRequirements(lines: string[]): Requirement[] {
  return lines
    .map((line) => line.replace(/(^|\s)#.*/s, '').trim())
    .filter(Boolean)
    .map(parseRequirement)
    .filter((requirement) => appliesTo(requirement, ''));
}

/** `extra` is the extra that was asked of the package that has this requirement, or empty. */
export function appliesTo({ marker }: Pick<Requirement, 'marker'>, extra: string): boolean {
  const spelled = marker.replace(/(?<=extra\s*==\s*["'])[^"']*/g, normalName);
  return marker === '' || markerHolds(spelled, { ...MARKER_VALUES, extra });
}

export function allows({ specifier }: Pick<Requirement, 'specifier'>, version: string): boolean {
  return (
    specifier === '' || specifier === `==${version}` || satisfies(version, specifier, { prereleases: true })
  );
}
