<script lang="ts">
  import Lightbulb from '@lucide/svelte/icons/lightbulb';
  import { countOf } from '../../app/notices.svelte.ts';
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';

  const { tool }: { tool: OpenTool } = $props();
  const { findings } = $derived(tool.review);
  const advice = $derived(findings?.advice ?? []);
  // A fix is made from the tool as it was checked, and would undo an edit made since.
  const isCurrent = $derived(findings?.tool === tool.saved.tool);
</script>

{#if advice.length > 0 && tool.saved.status !== 'archived'}
  <details>
    <summary class="hint">
      <Lightbulb size={14} />{countOf(advice.length, 'suggestion')}<span class="truncate">
        {advice[0]?.message}
      </span>
    </summary>
    <ul class="stack">
      {#each advice as { id, message, why, fix } (id)}
        <li>
          <p>{message} <span class="hint">{why}</span></p>
          {#if fix}
            <button class="button small" disabled={!isCurrent} onclick={() => tool.apply(fix.change)}>
              {fix.label}
            </button>
          {/if}
        </li>
      {/each}
    </ul>
  </details>
{/if}

<style>
  details {
    flex: none;
    border-top: 1px solid var(--line);
  }

  summary {
    display: flex;
    align-items: center;
    gap: 0.375rem;
    height: 2rem;
    padding: 0 var(--gutter);
    outline-offset: -2px;
    color: var(--warning);
    white-space: nowrap;
  }

  summary span {
    color: var(--text-muted);
  }

  [open] summary span {
    display: none;
  }

  ul {
    max-height: 30vh;
    padding: 0.125rem var(--gutter) 0.75rem;
    overflow: auto;
  }

  li {
    display: flex;
    flex-wrap: wrap;
    gap: 0.25rem 0.75rem;
    overflow-wrap: anywhere;
  }

  p {
    flex: 1 1 16rem;
  }

  p span {
    display: block;
  }
</style>
