<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Upload from '@lucide/svelte/icons/upload';
  import { countOf } from '../../app/notices.svelte.ts';
  import { screenHref } from '../../app/router.svelte.ts';
  import type { StoredSuite } from '../../storage/evaluations.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import FileButton from '../../ui/common/FileButton.svelte';
  import { formatTime } from '../../ui/common/format.ts';
  import ScreenHeader from '../../ui/common/ScreenHeader.svelte';
  import type { Suites } from './suites.svelte.ts';

  const { suites, all }: { suites: Suites; all: StoredSuite[] } = $props();
  let problem = $state<string>();

  async function take(files: FileList | File[] | undefined, event?: Event): Promise<void> {
    const [file, other] = files ?? [];
    if (!file) return;
    event?.preventDefault();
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

<ScreenHeader title="Evaluations">
  <FileButton accept=".json" aria-label="Import a suite" data-takes-drops onpick={take}>
    <Upload size={15} /><span>Import <span class="if-room">a suite</span></span>
  </FileButton>
  <button class="button primary" aria-label="New suite" onclick={() => suites.create()}>
    <Plus size={15} /><span>New <span class="if-room">suite</span></span>
  </button>
</ScreenHeader>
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
