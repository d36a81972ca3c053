<script lang="ts">
  import { languageName } from '../../tool/languages.ts';
  import type { Language } from '../../tool/types.ts';

  const { language }: { language: Language | undefined } = $props();
  const name = $derived(languageName(language));
</script>

<span role="img" aria-label={name.full} title={name.full}>{name.short}</span>

<style>
  span {
    flex: none;
    width: 1.6rem;
    border: 1px solid var(--line-strong);
    border-radius: 4px;
    color: var(--text-muted);
    font: 600 0.625rem / 1rem var(--font);
    text-align: center;
  }
</style>
