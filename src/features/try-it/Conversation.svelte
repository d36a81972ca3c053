<script lang="ts">
  import { getApp } from '../../ui/common/context.ts';
  import SessionFields from '../../ui/common/SessionFields.svelte';

  const { data } = getApp().workspace;
  const hasProblem = $derived(!data.metadata.ok || !data.context.ok);
  const keyCount = $derived(
    [data.metadata, data.context].reduce(
      (count, read) => count + (read.ok ? Object.keys(read.value).length : 0),
      0,
    ),
  );
</script>

<details ontoggle={({ currentTarget }) => currentTarget.scrollIntoView({ block: 'nearest' })}>
  <summary class={hasProblem ? 'problem' : 'hint'}>
    Metadata and context{hasProblem ? ': not valid JSON' : keyCount > 0 ? ` (${keyCount})` : ''}
  </summary>
  <div class="stack">
    <p class="hint">All tools share these, as in one conversation. Neither is ever sent to a model.</p>
    <SessionFields />
  </div>
</details>

<style>
  details {
    padding: 0.25rem var(--gutter);
  }

  summary {
    line-height: 1.5rem;
  }
</style>
