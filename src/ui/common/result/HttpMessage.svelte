<script lang="ts">
  import type { Snippet } from 'svelte';
  import { readBody } from '../../../runtime/http/request-body.ts';
  import { MARK } from '../../../runtime/secrets/find.ts';
  import { formatJson } from '../../../schema/json.ts';
  import { MB } from '../../../schema/limits.ts';
  import type { Json } from '../../../schema/types.ts';
  import CopyButton from '../CopyButton.svelte';
  import JsonTree from './JsonTree.svelte';
  import LongText from './LongText.svelte';

  interface Props {
    title: 'Request' | 'Response';
    headers?: Record<string, string>;
    body?: Json;
    /** What is to be said of the body, or in its place. */
    note?: string;
    children?: Snippet;
  }

  const { title, headers = {}, body, note, children }: Props = $props();
  const value = $derived(typeof body === 'string' ? folded(body) : body);

  /** JSON and form fields fold as a tree, unless reading them would hold the page up. */
  function folded(text: string): Json {
    if (text.length > MB) return text;
    const asJson = readBody(text, '');
    if (typeof asJson !== 'string') return asJson;
    // A secret's mark has a space, which no form's field has.
    const asForm = readBody(text.replace(MARK, encodeURIComponent), headers['content-type'] ?? '');
    return typeof asForm === 'string' ? text : asForm;
  }
</script>

<div class="message" role="group" aria-label={title}>
  <h3>{title}</h3>
  <dl class="code">
    {#each Object.entries(headers) as [name, text] (name)}
      <div>
        <dt>{name}:</dt>
        <dd>{text}</dd>
      </div>
    {/each}
  </dl>
  {#if value !== undefined}
    <div class="body">
      <div>
        {#if typeof value === 'string'}
          <pre><LongText text={value} step={2000} /></pre>
        {:else}
          <JsonTree {value} room={100} />
        {/if}
      </div>
      <CopyButton
        label="Copy the {title.toLowerCase()}'s body"
        text={() => (typeof body === 'string' ? body : formatJson(body))}
      />
    </div>
  {/if}
  {@render children?.()}
  {#if note}<p class="hint">{note}</p>{/if}
</div>

<style>
  .message {
    display: grid;
    flex: 1 1 18rem;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 0.25rem;
    min-width: 0;
  }

  h3 {
    margin: 0;
    font-size: var(--text-small);
    font-weight: 600;
  }

  dl,
  dd {
    margin: 0;
  }

  dl:empty {
    display: none;
  }

  dt,
  dd {
    display: inline;
  }

  dt {
    color: var(--text-muted);
  }

  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    padding: 0.25rem 0.25rem 0.25rem 0.5rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
  }

  pre {
    padding-top: 0.2rem;
  }
</style>
