import { sameJson } from '../schema/json.ts';
import { sameFiles } from './files.ts';
import type { Tool } from './types.ts';

type Trait =
  /** It decides what runs, so an approval is for one value of it. */
  | 'code'
  /** It makes a tool of the person's own see more of the workspace. */
  | 'access'
  /** It may hold a secret. The others hold names and settings, where a redaction would only break the tool. */
  | 'freeText'
  /** A saved test can notice a change to it. */
  | 'tested'
  /** It goes into a provider's definition of the tool, or shapes that. */
  | 'definition';

/** A new field of a tool does not compile until it is listed here. */
const TRAITS: Record<keyof Tool, Trait[]> = {
  formatVersion: ['tested', 'definition'],
  name: ['tested', 'definition'],
  description: ['freeText', 'definition'],
  inputSchema: ['freeText', 'tested', 'definition'],
  outputSchema: ['freeText', 'tested', 'definition'],
  annotations: ['freeText', 'definition'],
  language: ['code', 'tested'],
  source: ['code', 'freeText', 'tested'],
  entry: ['code', 'tested'],
  startup: ['code', 'tested'],
  files: ['code', 'freeText', 'tested'],
  server: ['code', 'freeText', 'tested'],
  metadataInputs: ['access', 'tested', 'definition'],
  outputs: ['tested', 'definition'],
  outputInArtifacts: ['tested', 'definition'],
  batch: ['tested', 'definition'],
  limits: ['tested'],
  variables: ['freeText', 'tested'],
  namespaces: ['access', 'tested'],
  stores: ['access', 'freeText', 'tested'],
  hosts: ['freeText'],
  packages: ['code', 'freeText', 'tested'],
  lock: ['code', 'tested'],
  tests: ['freeText', 'tested'],
  parsed: ['freeText'],
};

/** For a field that is only carried along, whatever is safe to assume. */
const OF_UNKNOWN_FIELDS: Trait[] = ['freeText', 'tested', 'definition'];

export function hasTrait(field: string, trait: Trait): boolean {
  return (Object.hasOwn(TRAITS, field) ? TRAITS[field as keyof Tool] : OF_UNKNOWN_FIELDS).includes(trait);
}

/** The two differ in no field that has the trait. With none, in no field but `parsed`, which changes nothing. */
export function areAlike(first: Tool, second: Tool, trait?: Trait): boolean {
  const fields = Object.keys({ ...first, ...second }) as (keyof Tool)[];
  return fields
    .filter((field) => (trait ? hasTrait(field, trait) : field !== 'parsed'))
    .every((field) =>
      field === 'files' ? sameFiles(first.files, second.files) : sameJson(first[field], second[field]),
    );
}

/** An empty list of packages is the same as none. */
export function isSameCode(first: Tool, second: Tool): boolean {
  return areAlike({ packages: [], ...first }, { packages: [], ...second }, 'code');
}
