import { asObject } from '../json.ts';
import type { Schema } from '../types.ts';
import { facetsOf, mediaOf } from './read.ts';
import type { Row } from './row.ts';

const SHOWN = ['type', 'description', 'default', 'properties', 'required', 'items'];

/** The keywords of a row's schema that the row has no control for, such as `minimum`. */
export function hiddenKeywords(row: Row): string[] {
  const { type, core, union } = facetsOf(row.source.schema);
  if (type !== row.type) return [];
  const shown = [
    ...SHOWN,
    union,
    type === 'enum' && 'enum',
    (row.media ?? mediaOf(row)) && 'contentMediaType',
  ];
  return Object.keys({ ...asObject(row.source.schema), ...core }).filter(
    (keyword) => !shown.includes(keyword),
  );
}

export function hiddenRootKeywords(schema: Schema): string[] {
  return Object.keys(schema).filter((keyword) => !['type', 'properties', 'required'].includes(keyword));
}
