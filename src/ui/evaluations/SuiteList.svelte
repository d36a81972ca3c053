<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Upload from '@lucide/svelte/icons/upload';
  import type { StoredSuite } from '../../workspace/evaluations/documents.ts';
  import type { Suites } from '../../workspace/evaluations/suites.svelte.ts';
  import { countOf } from '../../workspace/notices.svelte.ts';
  import { screenHref } from '../../workspace/router.svelte.ts';
  import Banner from '../common/Banner.svelte';
  import EmptyState from '../common/EmptyState.svelte';
  import { formatTime } from '../common/format.ts';

  const { suites, all }: { suites: Suites; all: StoredSuite[] } = $props();
  let picker = $state<HTMLInputElement>();
  let problem = $state<string>();

  async function take(files: FileList | null | undefined, event: Event): Promise<void> {
    const [file, other] = files ?? [];
    if (!file) return;
    event.preventDefault();
    // So that picking the same file again, once mended, reads it again.
    if (picker) picker.value = '';
    problem = other ? 'Give one file at a time.' : await suites.import(file);
  }

  async function takePasted(event: ClipboardEvent): Promise<void> {
    if (event.target instanceof HTMLInputElement) return;
    const text = event.clipboardData?.getData('text/plain');
    if (text?.trim()) problem = await suites.import(new File([text], 'Pasted text'));
    else await take(event.clipboardData?.files, event);
  }

  function lastRunOf(id: string): string {
    if (suites.runs.active?.suiteId === id) return 'Running…';
    const [latest] = suites.runs.of(id);
    return latest ? `Last run ${formatTime(latest.startedAt)}` : 'Not run yet';
  }
</script>

<svelte:window ondrop={(event) => take(event.dataTransfer?.files, event)} onpaste={takePasted} />

<div class="controls head" data-takes-drops>
  <h2>Evaluations</h2>
  <button class="button" onclick={() => picker?.click()}><Upload size={15} />Import a suite</button>
  <button class="button primary" onclick={() => suites.create()}><Plus size={15} />New suite</button>
  <input
    bind:this={picker}
    type="file"
    accept=".json"
    hidden
    onchange={(event) => take(picker?.files, event)}
  />
</div>
{#if problem}<Banner tone="danger" text={problem} />{/if}

{#if all.length === 0}
  <EmptyState
    title="Does a model call your tools correctly?"
    text="A suite is a list of prompts, each with the call that should answer it. Make a new suite, or import one."
  />
{:else}
  <ul class="sheet" aria-label="Suites">
    {#each all as { id, name, cases, tools } (id)}
      <li>
        <a class="card" href={screenHref('evaluations', id)}>
          <strong class="truncate">{name.trim() || 'Unnamed suite'}</strong>
          <span class="hint">
            {countOf(cases.length, 'case')} · {countOf(tools.length, 'tool')} · {lastRunOf(id)}
          </span>
        </a>
      </li>
    {/each}
  </ul>
{/if}

<style>
  .head {
    align-items: center;
    gap: 0.5rem;
    padding: 0.5rem var(--gutter);
    border-bottom: 1px solid var(--line);
  }

  h2 {
    flex: 1;
    font-size: 1rem;
  }

  ul {
    grid-template-columns: repeat(auto-fill, minmax(min(20rem, 100%), 1fr));
    gap: 0.625rem;
    list-style: none;
  }

  a {
    display: grid;
    color: inherit;
    text-decoration: none;
  }

  a:hover {
    border-color: var(--accent);
  }
</style>
