<script lang="ts">
  import type { DeclarationsEditor } from '../../../app/open-tool/declarations-editor.ts';
  import ItemList from '../../../ui/common/ItemList.svelte';
  import Section from '../../../ui/common/Section.svelte';
  import TextField from '../../../ui/common/TextField.svelte';

  const { declarations }: { declarations: DeclarationsEditor } = $props();
</script>

<Section
  title="From metadata"
  hint="These come from the conversation's metadata, such as who the user is. A model can neither see nor set them."
>
  <ItemList
    noun="metadata input"
    items={declarations.metadataRows}
    blank={{ name: '', key: '' }}
    onchange={(rows) => (declarations.metadataRows = rows)}
  >
    {#snippet fields({ name, key }, change, index)}
      <TextField
        label="Name"
        placeholder="userId"
        value={name}
        problem={declarations.metadataProblem(index)}
        oninput={(name) => change({ name })}
      />
      <TextField label="Metadata key" placeholder="user_id" value={key} oninput={(key) => change({ key })} />
    {/snippet}
  </ItemList>
</Section>
