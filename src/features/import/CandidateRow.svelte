<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { countOf, listOf } from '../../app/notices.svelte.ts';
  import { hasOwnCode, lineOfEntry, shownCode } from '../../tool/entry.ts';
  import { sameContent } from '../../tool/files.ts';
  import { serverOf } from '../../tool/server.ts';
  import { getApp } from '../../ui/common/context.ts';
  import LanguageBadge from '../../ui/common/LanguageBadge.svelte';
  import ClashChoice from './ClashChoice.svelte';
  import type { Candidate } from './import-sources.ts';
  import type { Importer } from './importer.svelte.ts';

  interface Props {
    importer: Importer;
    candidate: Candidate;
    isOpen: boolean;
    ontoggle: () => void;
  }

  const CLASHES = { library: 'You have a tool of this name.', import: 'This name is in the import twice.' };

  const { importer, candidate, isOpen, ontoggle }: Props = $props();
  const { files } = getApp().workspace;
  const { tool, notes, clash, isChecked } = $derived(candidate);
  const code = $derived(shownCode(tool));
  const clashText = $derived.by(() => {
    if (clash !== 'library' || candidate.onClash !== 'replace') return clash && CLASHES[clash];
    if (!hasOwnCode(tool) && !serverOf(tool)) return 'Your code and tests stay.';
    const differing = Object.entries(tool.files ?? {}).flatMap(([path, content]) =>
      sameContent(files.view.find(path)?.content ?? content, content) ? [] : path,
    );
    const also = differing.length > 0 ? `It may replace ${listOf(differing)} for all your tools. ` : '';
    return `${also}Your draft is kept in History.`;
  });
  const limits = $derived(notes.filter(({ kind }) => kind === 'limit'));
  const changes = $derived(notes.filter(({ kind }) => kind === 'change'));

  function showDefinition(area: HTMLTextAreaElement): void {
    const line = lineOfEntry(tool) ?? 1;
    area.scrollTop = (line - 2) * parseFloat(getComputedStyle(area).lineHeight);
  }
</script>

{#snippet list(title: string, items: Candidate['notes'], isWarning = false)}
  {#if items.length > 0}
    <h3 class={{ warning: isWarning }}>{title}</h3>
    <ul>
      {#each items as { text }, index (index)}<li>{text}</li>{/each}
    </ul>
  {/if}
{/snippet}

<div class="row">
  <label>
    <input
      type="checkbox"
      aria-label={tool.name}
      bind:checked={() => isChecked, (isChecked) => importer.choose([candidate], { isChecked })}
    />
    <LanguageBadge language={tool.language} isOnServer={!!serverOf(tool)} />
    <span class="text">
      <span class="code truncate">{tool.name}</span>
      <span class={['hint truncate', { warning: clash }]}>
        {clashText ?? (tool.description?.slice(0, 200) || 'No description')}
      </span>
    </span>
  </label>
  {#if clash}<ClashChoice label="What to do with {tool.name}" {importer} candidates={[candidate]} />{/if}
  {#if notes.length > 0 || code}
    <button class="button quiet small" aria-expanded={isOpen} onclick={ontoggle}>
      {#if limits.length > 0}
        <span class="warning limits"><TriangleAlert size={13} />{countOf(limits.length, 'warning')}</span>
      {:else}
        {changes.length > 0 ? countOf(changes.length, 'note') : 'Code'}
      {/if}
      <span class="visually-hidden">of {tool.name}</span>
      <ChevronDown size={14} />
    </button>
  {/if}
</div>
{#if isOpen && (notes.length > 0 || code)}
  <div class="details">
    {@render list('What will not work', limits, true)}
    {@render list('What to know', changes)}
    {#if code}
      <textarea
        class="input code"
        readonly
        wrap="off"
        aria-label="Code of {tool.name}"
        value={code}
        {@attach showDefinition}></textarea>
    {/if}
  </div>
{/if}

<style>
  .row,
  label,
  .limits {
    display: flex;
    align-items: center;
    gap: 0.625rem;
  }

  .row {
    flex-wrap: wrap;
    justify-content: end;
    row-gap: 0.25rem;
    min-height: 3rem;
    padding: 0.25rem 0.5rem 0.25rem 0.75rem;
  }

  label,
  .text {
    flex: 1;
    min-width: 0;
  }

  label {
    flex-basis: 14rem;
  }

  input {
    flex: none;
  }

  .text {
    display: grid;
  }

  .limits {
    gap: 0.25rem;
  }

  .warning {
    color: var(--warning);
  }

  [aria-expanded='true'] > :global(svg) {
    rotate: 180deg;
  }

  .details {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.25rem;
    padding: 0.625rem 0.75rem 0.75rem;
    border-block: 1px solid var(--line);
    background: var(--surface-sunken);
    font-size: var(--text-code);
    overflow-wrap: anywhere;
  }

  h3 {
    margin: 0;
    font-size: inherit;
    font-weight: 600;
  }

  ul {
    margin: 0 0 0.375rem;
    padding-left: 1.125rem;
    list-style: disc;
  }
</style>
