<script lang="ts">
  import { languageName } from '../../tool/languages.ts';
  import type { Language } from '../../tool/types.ts';

  const { language, isOnServer }: { language: Language | undefined; isOnServer?: boolean } = $props();
  const name = $derived(isOnServer ? { full: 'On an MCP server', short: 'MCP' } : languageName(language));
</script>

<span role="img" aria-label={name.full} title={name.full}>{name.short}</span>

<style>
  span {
    flex: none;
    min-width: 1.6rem;
    padding: 0 0.125rem;
    border: 1px solid var(--line-strong);
    border-radius: 4px;
    color: var(--text-muted);
    font: 600 0.625rem / 1rem var(--font);
    text-align: center;
  }
</style>
