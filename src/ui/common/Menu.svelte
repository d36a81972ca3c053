<script lang="ts">
  import { DropdownMenu } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import type { Command } from '../../app/commands.ts';
  import { shortcutLabel } from './shortcut.ts';

  interface Props {
    label: string;
    class: string;
    align?: 'start' | 'end';
    /** A line is drawn between groups. */
    groups: Command[][];
    children: Snippet;
  }

  const { label, class: classes, align = 'end', groups, children }: Props = $props();
  let trigger = $state<HTMLElement | null>(null);
  let chosen: Command | undefined;

  /** The command runs once the menu has let go of the focus, so that it can move it, or a dialog return it. */
  function runChosen(event: Event): void {
    if (!chosen) return;
    event.preventDefault();
    trigger?.focus();
    chosen.run();
    chosen = undefined;
  }
</script>

<DropdownMenu.Root>
  <DropdownMenu.Trigger bind:ref={trigger} class="button {classes}" aria-label={label} title={label}>
    {@render children()}
  </DropdownMenu.Trigger>
  <DropdownMenu.Content
    class="menu"
    sideOffset={4}
    {align}
    collisionPadding={8}
    preventScroll={false}
    onCloseAutoFocus={runChosen}
  >
    {#each groups as group, index (index)}
      {#if index > 0}<DropdownMenu.Separator class="menu-line" />{/if}
      {#each group as command (command.label)}
        <DropdownMenu.Item
          class="menu-item"
          disabled={!command.isEnabled}
          onSelect={() => (chosen = command)}
        >
          {command.label}
          {#if command.shortcut}<span class="hint" aria-hidden="true">{shortcutLabel(command)}</span>{/if}
        </DropdownMenu.Item>
      {/each}
    {/each}
  </DropdownMenu.Content>
</DropdownMenu.Root>

<style>
  :global {
    .menu {
      z-index: 400;
      min-width: 11rem;
      max-height: var(--bits-dropdown-menu-content-available-height);
      overflow: auto;
      padding: 0.25rem;
      border: 1px solid var(--line);
      border-radius: calc(var(--radius) + 2px);
      outline: 0;
      background: var(--surface-raised);
      box-shadow: var(--shadow);
    }

    .menu-item {
      display: flex;
      align-items: center;
      justify-content: space-between;
      gap: 1rem;
      height: var(--control-height);
      padding: 0 0.625rem;
      border-radius: var(--radius);
      outline-color: transparent;
      cursor: pointer;

      &[data-highlighted] {
        background: var(--accent-soft);
      }

      &[data-disabled] {
        cursor: default;
        opacity: 0.5;
      }
    }

    .menu-line {
      margin: 0.25rem 0;
      border-top: 1px solid var(--line);
    }
  }
</style>
