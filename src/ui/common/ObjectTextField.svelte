<script lang="ts">
  import { parseObjectText } from '../../schema/arguments-text.ts';
  import TextField from './TextField.svelte';

  interface Props {
    label: string;
    value: string;
    placeholder?: string;
    oninput: (text: string) => void;
    onblur?: () => void;
  }

  const props: Props = $props();
  const read = $derived(parseObjectText(props.value));
</script>

<TextField {...props} isJson isWide problem={read.ok ? undefined : read.error} />
