import type { Json } from '../../../schema/types.ts';
import { literalValue } from './literals.ts';
import { argumentsOf, assignmentOf, child, lastName, statementsOf, type Node } from './tree.ts';

/** The members of an `Enum` class with their values, or `undefined` for anything else. */
export function enumMembers(definition: Node): Map<string, Json | undefined> | undefined {
  const bases = argumentsOf(definition).positional.map(lastName);
  if (definition.kind !== 'ClassDefinition' || !bases.some((base) => base.endsWith('Enum'))) return undefined;

  const members = new Map<string, Json | undefined>();
  let lastNumber = 0;
  for (const statement of statementsOf(child(definition, 'Body'))) {
    const member = assignmentOf(statement);
    if (!member || member.name.startsWith('_')) continue;
    let value = literalValue(member.value);
    if (lastName(member.value) === 'auto') {
      value = bases.includes('StrEnum') ? member.name.toLowerCase() : lastNumber + 1;
      if (bases.includes('str')) value = String(value);
      lastNumber++;
    }
    if (typeof value === 'number') lastNumber = value;
    members.set(member.name, value);
  }
  return members;
}
