<script lang="ts">
  import type { DeclarationsEditor } from '../../app/open-tool/declarations-editor.ts';
  import ObjectTextField from '../../ui/common/ObjectTextField.svelte';

  const { declarations, index }: { declarations: DeclarationsEditor; index: number } = $props();
  // The tool holds the schema and not its text, which would be laid out anew under the cursor.
  let typed = $state<string>();
</script>

<ObjectTextField
  label="JSON Schema of its record"
  placeholder="none"
  value={typed ?? declarations.storeSchemaText(index)}
  oninput={(text) => declarations.setStoreSchema(index, (typed = text))}
  onblur={() => (typed = undefined)}
/>
