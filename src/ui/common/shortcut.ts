import type { Command } from '../../app/commands.ts';

const IS_MAC = /Mac|iPhone|iPad/.test(navigator.userAgent);

export function shortcutLabel({ shortcut }: Command): string | undefined {
  return shortcut && keyLabel(shortcut);
}

export function keyLabel(shortcut: NonNullable<Command['shortcut']>): string {
  const key = shortcut.key.length === 1 ? shortcut.key.toUpperCase() : shortcut.key;
  if (!shortcut.mod) return key;
  return IS_MAC ? `⌘${key === 'Enter' ? '↩' : key}` : `Ctrl+${key}`;
}

/** As `aria-keyshortcuts` spells it. */
export function ariaShortcut({ shortcut }: Command): string | undefined {
  return shortcut?.mod ? `${IS_MAC ? 'Meta' : 'Control'}+${shortcut.key}` : shortcut?.key;
}
