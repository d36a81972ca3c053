<script lang="ts">
  import type { DownloadQuestion } from '../../app/run/download-gate.svelte.ts';
  import Dialog from '../../ui/common/Dialog.svelte';

  const { question }: { question: DownloadQuestion } = $props();
  const { names, registry, toolName } = $derived(question);
  const pages = $derived(registry === 'npm' ? 'https://www.npmjs.com/package/' : 'https://pypi.org/project/');
</script>

<Dialog
  title="Download {names.length > 1 ? `${names.length} packages` : names.join()}?"
  width="28rem"
  onclose={() => question.answer(false)}
>
  <p>{toolName} imports {names.length > 1 ? `these ${registry} packages` : `this ${registry} package`}:</p>
  <ul>
    {#each names as name (name)}
      <li><a class="code" href={pages + name} target="_blank" rel="noreferrer">{name}</a></li>
    {/each}
  </ul>
  <p class="hint">
    Check the spelling, since a mistyped name may be a stranger's package. A package runs with the tool's
    permissions.{registry === 'Python'
      ? ' If you meant a module of your own, cancel and add it under Files.'
      : ''}
  </p>
  {#snippet actions()}<button class="button primary" onclick={() => question.answer(true)}>
      Download
    </button>{/snippet}
</Dialog>

<style>
  ul {
    margin: 0;
    overflow-wrap: anywhere;
  }
</style>
