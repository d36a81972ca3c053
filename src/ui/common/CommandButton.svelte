<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { Command } from '../../app/commands.ts';
  import { ariaShortcut, shortcutLabel } from './shortcut.ts';

  interface Props {
    command: Command;
    icon?: LucideIcon;
    /** `icon` among the classes hides the label. */
    class?: string;
  }

  const { command, icon: Icon, class: classes = '' }: Props = $props();
  const isIconOnly = $derived(classes.split(' ').includes('icon'));
</script>

<!-- Not `disabled`, which would drop the focus when a command, once done, no longer applies. -->
<button
  class="button {classes}"
  aria-disabled={!command.isEnabled || undefined}
  title={isIconOnly ? command.label : undefined}
  aria-keyshortcuts={ariaShortcut(command)}
  onclick={() => command.isEnabled && command.run()}
>
  {#if Icon}<Icon size={15} />{/if}
  <span class={{ 'visually-hidden': isIconOnly }}>{command.label}</span>
  {#if command.shortcut}<kbd aria-hidden="true">{shortcutLabel(command)}</kbd>{/if}
</button>

<style>
  kbd {
    margin-left: 0.25rem;
    font: inherit;
    font-size: var(--text-small);
    font-weight: 400;
  }

  @media (pointer: coarse) {
    kbd {
      display: none;
    }
  }
</style>
