<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';

  const ICONS = { info: Info, warning: TriangleAlert, danger: CircleAlert };

  const { tone, text, children }: { tone: keyof typeof ICONS; text: string; children?: Snippet } = $props();
  const Icon = $derived(ICONS[tone]);
</script>

<div class="banner {tone}" role={tone === 'danger' ? 'alert' : 'status'}>
  <p><Icon size={15} /><span>{text}</span></p>
  {@render children?.()}
</div>

<style>
  .banner {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.375rem 0.5rem;
    padding: 0.5rem var(--gutter);
    background: var(--accent-soft);
    font-size: var(--text-code);
    --tone: var(--accent);
  }

  .warning {
    background: var(--warning-soft);
    --tone: var(--warning);
  }

  .danger {
    background: var(--danger-soft);
    --tone: var(--danger);
  }

  p {
    display: flex;
    flex: 1 1 18rem;
    gap: 0.5rem;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  p :global(svg) {
    margin-top: 0.125rem;
    color: var(--tone);
  }
</style>
