import type { Snippet } from 'svelte';
import type { Json } from '../../../schema/types.ts';
import type { ValuePath } from '../../../tool/output-path.ts';

/** Lets a value in a tree be clicked. It is drawn under the value that was. */
export type Picking = Snippet<[path: ValuePath, value: Json]>;
