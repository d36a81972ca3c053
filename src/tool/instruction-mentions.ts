import { propertyName, type Row } from '../schema/rows/row.ts';
import type { Schema } from '../schema/types.ts';
import { instructionInputs, mentionPattern, nameIn } from './instruction.ts';
import type { Tool } from './types.ts';

/** An input, under the name that it has now. */
interface Slot {
  name: string;
}

type Part = string | { slot: Slot; text: string; writtenName: string };

/**
 * Keeps an instruction's mentions of its inputs in step with their names. The mentions are found once, so that a
 * half-typed name such as `a` does not take the instruction's own words with it.
 */
export class InstructionMentions {
  #source: string | undefined;
  #parts: Part[] = [];
  #slots: Slot[] = [];
  /** A row's `source` is the one part of it that no edit replaces. */
  #held = new WeakMap<Row['source'], Slot | undefined>();

  /** The instruction for the new schema. `rows` are those before and after, if the edit was made in them. */
  follow(tool: Tool, inputSchema: Schema, rows?: [before: Row[], after: Row[]]): string | undefined {
    if (tool.language !== 'instruction' || tool.source === undefined) return tool.source;
    if (tool.source !== this.#source) this.#read(tool);
    const names = [...instructionInputs({ ...tool, inputSchema }).keys()];
    if (rows) this.#followRows(...rows);
    else this.#followNames([...instructionInputs(tool).keys()], names);
    return (this.#source = this.#parts.map((part) => written(part, names)).join(''));
  }

  #read(tool: Tool): void {
    const { source = '' } = tool;
    const inputs = instructionInputs(tool);
    const slots = new Map<string, Slot>();
    let end = 0;
    this.#parts = [];
    for (const { 0: text, index } of source.matchAll(mentionPattern(tool))) {
      const name = nameIn(text, inputs);
      if (name === '') continue;
      const slot = slots.get(name) ?? { name };
      slots.set(name, slot);
      this.#parts.push(source.slice(end, index), { slot, text, writtenName: name });
      end = index + text.length;
    }
    this.#parts.push(source.slice(end));
    this.#slots = [...slots.values()];
    this.#held = new WeakMap();
  }

  #followRows(before: Row[], after: Row[]): void {
    for (const row of before.filter(({ source }) => !this.#held.has(source)))
      this.#held.set(row.source, this.#slotNamed(propertyName(row, true)));
    const names = after.map((row) => propertyName(row, true));
    for (const row of after) {
      const [slot, name] = [this.#held.get(row.source), propertyName(row, true)];
      if (slot && name !== '' && names.indexOf(name) === names.lastIndexOf(name)) slot.name = name;
    }
  }

  /** In the schema's text, a rename is a new name in the place of an old one. */
  #followNames(before: string[], after: string[]): void {
    if (before.length !== after.length) return;
    before.forEach((old, index) => {
      const [slot, name = old] = [this.#slotNamed(old), after[index]];
      if (slot && !after.includes(old) && !before.includes(name)) slot.name = name;
    });
  }

  #slotNamed(name: string): Slot | undefined {
    return this.#slots.find((slot) => slot.name === name);
  }
}

/** The name of an input that is gone would pass for a word. In braces, it stops a run until it is dealt with. */
function written(part: Part, names: string[]): string {
  if (typeof part === 'string') return part;
  const { slot, text, writtenName } = part;
  if (text !== writtenName) return text.replace(writtenName, () => slot.name);
  return slot.name !== '' && names.includes(slot.name) ? slot.name : `{{${slot.name || writtenName}}}`;
}
