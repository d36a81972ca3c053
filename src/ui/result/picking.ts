import type { Snippet } from 'svelte';
import type { ValuePath } from '../../tool/output-path.ts';
import type { Json } from '../../tool/types.ts';

/** Lets a value in a tree be clicked. It is drawn under the value that was. */
export type Picking = Snippet<[path: ValuePath, value: Json]>;
