import { asArray, asObject, asText, isObject } from '../../../schema/json.ts';
import type { Json, Schema } from '../../../schema/types.ts';

/** Why an object cannot be closed to all but the properties that it lists, if it cannot. Follows the object's name. */
export function whyNotClosable(schema: Schema, isRoot: boolean): string | undefined {
  const properties = asObject(schema.properties);
  const others = schema.additionalProperties ?? schema.unevaluatedProperties;
  const listsNothing = Object.keys(properties).length === 0;
  // A root that says nothing is how a tool with no inputs is usually written.
  const isOpen = others === undefined ? !isRoot : others !== false;
  if (saysSomething(others) || saysSomething(schema.patternProperties) || (listsNothing && isOpen))
    return 'is a free-form dictionary';

  const conditional = [schema.then, schema.else, ...Object.values(asObject(schema.dependentSchemas))].map(
    asObject,
  );
  const unlisted = [
    ...asArray(schema.required).map(asText),
    ...conditional.flatMap((part) => Object.keys(asObject(part.properties))),
  ].find((name) => !Object.hasOwn(properties, name) || properties[name] === false);
  return unlisted === undefined ? undefined : `needs "${unlisted}", which is not among its properties`;
}

/** False for `true`, `{}` and the like, which take any value. */
export function saysSomething(schema: Json | undefined): schema is Schema {
  return isObject(schema) && Object.keys(schema).length > 0;
}
