<script lang="ts">
  import { causeOf } from '../../app/notices.svelte.ts';
  import type { SavedDraft } from '../../app/store/saved-draft.svelte.ts';
  import { readRequirements } from '../../call/packages/requirement.ts';
  import { modulesToFetch, topOf } from '../../call/packages/wanted.ts';

  const { saved }: { saved: SavedDraft } = $props();
  const id = $props.id();
  const packages = $derived(saved.tool.packages ?? []);
  const problem = $derived.by(() => {
    try {
      readRequirements(packages);
      return undefined;
    } catch (error) {
      return causeOf(error);
    }
  });
  const implied = $derived([...new Set(modulesToFetch(saved.tool.source ?? '').map(topOf))]);
  /** Keeps the blank lines and spaces that the tool does not. */
  let typed = $state('');
  const text = $derived(linesOf(typed).join('\n') === packages.join('\n') ? typed : packages.join('\n'));

  function linesOf(given: string): string[] {
    return given
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
  }

  function setText(given: string): void {
    typed = given;
    const lines = linesOf(given);
    saved.edit({ packages: lines.length > 0 ? lines : undefined });
  }
</script>

<div>
  <label class="label" for={id}>Packages</label>
  <textarea
    {id}
    class="input code"
    rows="2"
    autocapitalize="off"
    spellcheck="false"
    placeholder="pydantic>=2"
    aria-invalid={problem !== undefined}
    aria-describedby="{id}-hint"
    bind:value={() => text, setText}></textarea>
  <p id="{id}-hint" class={problem ? 'problem' : 'hint'}>
    {#if problem}
      {problem}
    {:else}
      Imported packages are installed automatically{implied.length > 0
        ? ` (here ${implied.join(', ')})`
        : ''}. List packages one per line, as in requirements.txt, to pin a version or if a package's name
      differs from its import.
    {/if}
  </p>
</div>

<style>
  div {
    display: grid;
    gap: 0.25rem;
  }

  textarea {
    max-width: 24rem;
    min-height: 3.25rem;
  }
</style>
