import { parseObjectText } from '../../schema/arguments-text.ts';
import { asText, formatJson } from '../../schema/json.ts';
import { declaredInputs } from '../../schema/references.ts';
import type { Json } from '../../schema/types.ts';
import type { MetadataRow } from '../../tool/draft.ts';
import { freeName } from '../../tool/name.ts';
import { outputPath, type ValuePath } from '../../tool/output-path.ts';
import type { Store, Tool } from '../../tool/types.ts';
import type { SavedDraft } from '../store/saved-draft.svelte.ts';

type ListField = 'outputs' | 'variables' | 'namespaces' | 'stores';

/** What a tool declares beside its inputs: outputs, metadata inputs, variables and stores. */
export class DeclarationsEditor {
  readonly #saved: SavedDraft;

  constructor(saved: SavedDraft) {
    this.#saved = saved;
  }

  /** An empty list is left out of the tool. */
  setList<Field extends ListField>(field: Field, items: NonNullable<Tool[Field]>): void {
    this.#saved.edit({ [field]: items.length > 0 ? items : undefined });
  }

  /** Empty for any type. */
  get returnType(): string {
    return [this.#saved.tool.outputSchema?.type].flat().map(asText).join(' or ');
  }

  set returnType(type: string) {
    this.#saved.edit({ outputSchema: type ? { type } : undefined });
  }

  /** Makes a named output of a value in a result. */
  addOutput(path: ValuePath, value: Json): void {
    const { outputs = [] } = this.#saved.tool;
    const wanted = path.findLast((step) => typeof step === 'string') || 'output';
    const name = freeName(wanted, (candidate) => outputs.some((output) => output.name === candidate));
    const type = Array.isArray(value) ? 'array' : value === null ? 'any' : typeof value;
    this.setList('outputs', [...outputs, { name, type, path: outputPath(path), route: 'agent' }]);
  }

  get metadataRows(): MetadataRow[] {
    const { unfinished, tool } = this.#saved.draft;
    return (
      unfinished.metadataRows ??
      Object.entries(tool.metadataInputs ?? {}).map(([name, key]) => ({ name, key }))
    );
  }

  set metadataRows(given: MetadataRow[]) {
    const rows = given.map(({ name, key }) => ({ name: name.trim().replace(/^\$/, ''), key }));
    const valid = rows.filter((_row, index) => !this.metadataProblem(index, rows));
    const metadataInputs =
      valid.length > 0 ? Object.fromEntries(valid.map(({ name, key }) => [name, key])) : undefined;
    this.#saved.edit({ metadataInputs }, { metadataRows: valid.length < rows.length ? rows : undefined });
  }

  metadataProblem(index: number, rows = this.metadataRows): string | undefined {
    const name = rows[index]?.name ?? '';
    if (name === '') return 'It needs a name.';
    const isTaken =
      rows.findIndex((row) => row.name === name) < index ||
      declaredInputs(this.#saved.tool.inputSchema).has(name);
    return isTaken ? `Another input is named ${name}.` : undefined;
  }

  /** Half-typed schemas go by the store's place, so they move with it. */
  setStores(stores: Store[], removedIndex?: number): void {
    const typed = this.#saved.draft.unfinished.storeSchemas;
    this.#writeStores(stores, removedIndex === undefined ? typed : typed?.toSpliced(removedIndex, 1));
  }

  storeSchemaText(index: number): string {
    const schema = this.#saved.tool.stores?.[index]?.schema;
    return this.#saved.draft.unfinished.storeSchemas?.[index] ?? (schema ? formatJson(schema) : '');
  }

  setStoreSchema(index: number, text: string): void {
    const { stores = [] } = this.#saved.tool;
    const read = parseObjectText(text);
    const schema = read.ok && text.trim() ? read.value : undefined;
    const typed = stores.map((_store, at) =>
      at === index ? (read.ok ? null : text) : (this.#saved.draft.unfinished.storeSchemas?.[at] ?? null),
    );
    this.#writeStores(
      stores.map((store, at) => (at === index && read.ok ? { ...store, schema } : store)),
      typed,
    );
  }

  #writeStores(stores: Store[], typed: (string | null)[] | undefined): void {
    const storeSchemas = typed?.some((text) => text !== null) ? typed : undefined;
    this.#saved.edit({ stores: stores.length > 0 ? stores : undefined }, { storeSchemas });
  }
}
