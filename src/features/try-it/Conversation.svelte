<script lang="ts">
  import { getApp } from '../../ui/common/context.ts';
  import ObjectTextField from '../../ui/common/ObjectTextField.svelte';

  const { workspace } = getApp();
  const { data } = workspace;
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
    <ObjectTextField
      label="Metadata"
      value={data.conversation.metadataText}
      oninput={(metadataText) => data.editConversation({ metadataText })}
    />
    <ObjectTextField
      label="Context"
      value={data.conversation.contextText}
      oninput={(contextText) => data.editConversation({ contextText })}
    />
    <button
      class="button small"
      title="Empties the context and the session's memory stores"
      onclick={() => workspace.attempt('start a session', () => data.store.startSession())}
    >
      Start a new session
    </button>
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
