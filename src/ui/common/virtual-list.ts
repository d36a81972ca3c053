// Virtua ships its components as source, which the native compiler cannot read. This gives them Virtua's own types.
import type { SvelteComponent } from 'svelte';
import * as virtua from 'virtua/svelte';

export type { VListHandle } from 'virtua/svelte';

// eslint-disable-next-line typescript/no-deprecated -- svelte-check infers a generic prop only from a class.
type Instance<Props extends object> = SvelteComponent<Props>;

export const VList = virtua.VList as unknown as new <Item>(options: {
  target: unknown;
  props?: virtua.VListProps<Item>;
}) => Instance<virtua.VListProps<Item>> & virtua.VListHandle;

export const Virtualizer = virtua.Virtualizer as unknown as new <Item>(options: {
  target: unknown;
  props?: virtua.VirtualizerProps<Item>;
}) => Instance<virtua.VirtualizerProps<Item>>;
