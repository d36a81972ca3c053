<script lang="ts">
  import { untrack } from 'svelte';
  import { readMarkdown, type MarkdownNode } from './markdown.ts';

  /** A streaming text is read from its start each time, so not for every piece. */
  const REDRAW_MS = 60;

  const { text }: { text: string } = $props();
  let shown = $state(untrack(() => text));
  const isBehind = $derived(shown !== text);
  const nodes = $derived(readMarkdown(shown));

  $effect(() => {
    if (!isBehind) return;
    const timer = setInterval(() => (shown = text), REDRAW_MS);
    return () => clearInterval(timer);
  });
</script>

{#snippet draw(siblings: MarkdownNode[])}
  {#each siblings as node, index (index)}
    {#if typeof node === 'string'}
      {node}
    {:else if node.children}
      <svelte:element this={node.tag} {...node.attributes}>{@render draw(node.children)}</svelte:element>
    {:else}
      <svelte:element this={node.tag} {...node.attributes} />
    {/if}
  {/each}
{/snippet}

<div class="markdown">{@render draw(nodes)}</div>

<style>
  .markdown {
    line-height: 1.55;
    overflow-wrap: anywhere;
  }

  .markdown :global {
    :is(p, ul, ol, pre, blockquote, table, hr, h3, h4, h5, h6) {
      margin: 0;

      &:not(:first-child) {
        margin-top: 0.625rem;
      }
    }

    :is(h3, h4, h5, h6) {
      font-size: inherit;
      font-weight: 600;
    }

    h3 {
      font-size: 1rem;
    }

    :is(ul, ol) {
      padding-left: 1.5rem;
    }

    :is(code, pre) {
      padding: 0.1rem 0.3rem;
      border-radius: var(--radius);
      background: var(--surface-hover);
    }

    pre {
      padding: 0.5rem 0.75rem;
    }

    blockquote {
      padding-left: 0.75rem;
      border-left: 3px solid var(--line-strong);
      color: var(--text-muted);
    }

    table {
      display: block;
      overflow-x: auto;
      border-collapse: collapse;
      overflow-wrap: normal;
    }

    :is(th, td) {
      padding: 0.25rem 0.625rem;
      border: 1px solid var(--line);
    }

    hr {
      border: 0;
      border-top: 1px solid var(--line);
    }

    img {
      max-width: 100%;
    }

    .plain {
      white-space: pre-wrap;
    }
  }
</style>
