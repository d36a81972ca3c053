<script lang="ts">
  import { getApp } from './context.ts';
  import ObjectTextField from './ObjectTextField.svelte';

  const { workspace } = getApp();
  const { data } = workspace;
</script>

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
