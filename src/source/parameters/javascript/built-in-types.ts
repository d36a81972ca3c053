import { asArray } from '../../../schema/json.ts';
import type { Schema } from '../../../schema/types.ts';
import { arrayOf, fieldsOf, guessed, objectOf, recordOf } from '../schemas.ts';

/** Ignores case, because JSDoc has both `String` and `string`. */
export function builtInType(name: string, [first = {}, second = {}]: Schema[]): Schema {
  const type = name.toLowerCase();
  switch (type) {
    case 'string':
    case 'number':
    case 'boolean':
    case 'null':
      return { type };
    case 'bool':
      return { type: 'boolean' };
    case 'float':
      return { type: 'number' };
    case 'int':
    case 'integer':
    case 'bigint':
      return { type: 'integer' };
    case 'date':
      return guessed({ type: 'string', format: 'date-time' });
    case 'array':
    case 'readonlyarray':
      return arrayOf(first);
    case 'set':
      return { ...arrayOf(first), uniqueItems: true };
    case 'object':
    case 'map':
    case 'record':
      if (!first.enum) return recordOf(second);
      return objectOf(
        asArray(first.enum).flatMap((key) =>
          typeof key === 'object' ? [] : { name: String(key), schema: second, isRequired: true },
        ),
      );
    case 'readonly':
    case 'promise':
      return first;
    case 'partial':
    case 'required':
      return objectOf(fieldsOf(first).map((field) => ({ ...field, isRequired: type === 'required' })));
    case 'pick':
    case 'omit':
      return objectOf(
        fieldsOf(first).filter((field) => asArray(second.enum).includes(field.name) === (type === 'pick')),
      );
    default:
      return {};
  }
}
