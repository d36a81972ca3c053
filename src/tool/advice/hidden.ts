import { hasHidden, revealHidden, withoutHidden } from '../hidden-characters.ts';
import type { Tool } from '../types.ts';
import type { Advice } from './types.ts';

const WHY = 'A model reads them and you do not see them, so they can carry a prompt injection.';
const QUOTED = /\[hidden: [^\]]{0,200}\]?/;

export function adviseOnHiddenCharacters({ description = '', inputSchema, outputSchema }: Tool): Advice[] {
  const firstIn = (text: string): string => QUOTED.exec(revealHidden(text))?.[0] ?? '';
  const advice: Advice[] = [];
  if (hasHidden(description))
    advice.push({
      id: 'description-hidden',
      about: 'description',
      message: `The description has hidden characters: ${firstIn(description)}`,
      why: WHY,
      fix: { label: 'Remove them', change: { description: withoutHidden(description) } },
    });
  const schemas = [inputSchema, outputSchema];
  if (hasHidden(schemas))
    advice.push({
      id: 'schema-hidden',
      about: 'inputs',
      message: `A schema has hidden characters: ${firstIn(JSON.stringify(schemas))}`,
      why: WHY,
    });
  return advice;
}
