<script lang="ts">
  import { getApp } from '../common/context.ts';
  import Dialog from '../common/Dialog.svelte';
  import { keyLabel, shortcutLabel } from '../common/shortcut.ts';

  const { run, palette, rename, search, shortcuts } = getApp().commands;
  const withMod = (key: string): string => keyLabel({ key, mod: true });

  const SECTIONS = {
    Anywhere: [
      [palette.label, shortcutLabel(palette)],
      ['Run or stop the tool', shortcutLabel(run)],
      ['Rename the tool', shortcutLabel(rename)],
      ['Close a dialog or menu', 'Esc'],
    ],
    'Outside a field': [
      [search.label, shortcutLabel(search)],
      [shortcuts.label, shortcutLabel(shortcuts)],
      ['Import what was copied', withMod('v')],
    ],
    'In the editor': [
      ['Show completions', 'Ctrl+Space'],
      ['Show the type at the cursor', 'F1'],
      ['Go to definition', 'F12'],
      ['Rename symbol', 'F2'],
      ['Format the code', 'Shift+Alt+F'],
      ['Wrap long lines', 'Alt+Z'],
      ['Find and replace', withMod('f')],
      ['Select the next match too', withMod('d')],
      ['Comment the line in or out', withMod('/')],
      ['Go to the next problem', 'F8'],
      ['Leave the editor', 'Esc, then Tab'],
    ],
    'In the playground': [
      ['Send', 'Enter'],
      ['Start a new line', 'Shift+Enter'],
    ],
  };
</script>

<Dialog title="Keyboard shortcuts" width="44rem">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, and holds nothing else that takes the focus) -->
  <div class="sections" tabindex="0" role="group" aria-label="Shortcuts">
    {#each Object.entries(SECTIONS) as [title, rows] (title)}
      <section>
        <h3 class="hint">{title}</h3>
        <dl>
          {#each rows as [action, keys] (action)}
            <dt>{action}</dt>
            <dd><kbd>{keys}</kbd></dd>
          {/each}
        </dl>
      </section>
    {/each}
  </div>
</Dialog>

<style>
  .sections {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(17rem, 1fr));
    gap: 1rem 2.5rem;
    outline: 0;
  }

  h3 {
    margin: 0 0 0.5rem;
  }

  dl {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 0.5rem;
    margin: 0;
  }

  dd {
    margin: 0;
    text-align: right;
  }

  kbd {
    padding: 0.1rem 0.4rem;
    border: 1px solid var(--line-strong);
    border-radius: 4px;
    background: var(--surface-sunken);
    font: var(--text-small) var(--font);
  }
</style>
