<script lang="ts">
  import { causeOf } from '../../app/notices.svelte.ts';
  import type { SavedDraft } from '../../app/store/saved-draft.svelte.ts';
  import { readRanges } from '../../call/packages/npm/ranges.ts';
  import { readRequirements } from '../../call/packages/python/requirement.ts';
  import { modulesToFetch, topOf } from '../../source/python-packages.ts';

  const { saved }: { saved: SavedDraft } = $props();
  const id = $props.id();
  const packages = $derived(saved.tool.packages ?? []);
  const isPython = $derived(saved.tool.language === 'python');
  const problem = $derived.by(() => {
    try {
      (isPython ? readRequirements : readRanges)(packages);
      return undefined;
    } catch (error) {
      return causeOf(error);
    }
  });
  const implied = $derived([...new Set(modulesToFetch(saved.tool).map(topOf))]);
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
    placeholder={isPython ? 'pydantic>=2' : 'date-fns@^4'}
    aria-invalid={problem !== undefined}
    aria-describedby="{id}-hint"
    bind:value={() => text, setText}></textarea>
  <p id="{id}-hint" class={problem ? 'problem' : 'hint'}>
    {#if problem}
      {problem}
    {:else if !isPython}
      A package that the code imports is downloaded from npm when you first run it. List packages one per
      line, as for npm install, to choose a version.
    {:else}
      The packages that the code imports are downloaded when you first run it{implied.length > 0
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
