import type { Field } from '../../source/parameters/reading.ts';
import { freeName } from '../../tool/name.ts';
import { member, type Code } from '../http/expressions.ts';
import { isReservedName } from '../http/names.ts';

/** The inputs of one operation. Its path, query, headers and body may each have a field of the same name. */
export class Inputs {
  readonly fields = new Map<string, Field>();
  /** Those whose default may be sent. */
  readonly parameters = new Set<string>();

  /** Gives the code that reads it. Its name becomes one that providers take. */
  add(field: Field, place: string): Code {
    const isTaken = (name: string): boolean => this.fields.has(name) || isReservedName(name);
    const plain = /^\w+$/.test(field.name)
      ? field.name
      : field.name.replace(/^\W+|\W+$/g, '').replace(/\W+/g, '_') || place;
    const name = freeName(isTaken(plain) ? `${place}_${plain}` : plain, isTaken);
    this.fields.set(name, { ...field, name });
    if (place !== 'body') this.parameters.add(name);
    return member('input', name);
  }
}
