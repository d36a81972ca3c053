<script lang="ts">
  import type { LinkedFolder } from '../../app/folder/linked-folder.svelte.ts';
  import { pathProblem } from '../../tool/check-files.ts';
  import Section from '../../ui/common/Section.svelte';
  import Row from './Row.svelte';
  import Rows from './Rows.svelte';

  const SEARCH_FROM = 20;
  const WITHHELD =
    'A tool uses it, but it joins only if you add it: git ignores it, or it is named like credentials.';

  const { folder, paths }: { folder: LinkedFolder; paths: string[] } = $props();
  let query = $state('');
  const withheld = $derived(new Set(folder.report?.withheld));
  const sorted = $derived([...new Set([...withheld, ...paths])]);
  const matches = $derived(sorted.filter((path) => path.toLowerCase().includes(query.trim().toLowerCase())));
</script>

{#if paths.length > 0}
  <Section
    title="Other files"
    hint="These are neither read nor changed. One joins the project as soon as a tool imports or names it."
  >
    {#if paths.length > SEARCH_FROM || query}
      <input
        class="input"
        type="search"
        aria-label="Search the other files"
        placeholder="Search"
        bind:value={query}
      />
    {/if}
    {#if matches.length > 0}
      <Rows items={matches} keyOf={(path) => path}>
        {#snippet row(path)}
          {const problem = $derived(pathProblem(path))}
          <Row name={path} text={problem ?? (withheld.has(path) ? WITHHELD : undefined)}>
            {#if !problem}
              <button class="button small" onclick={() => folder.adopt(path)}> Add to the project </button>
            {/if}
          </Row>
        {/snippet}
      </Rows>
    {:else}
      <p class="hint">No path has that text.</p>
    {/if}
  </Section>
{/if}
