<script lang="ts" generics="Value">
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import Square from '@lucide/svelte/icons/square';
  import { onDestroy, type Snippet } from 'svelte';
  import { MAX_ATTEMPTS } from '../../agent/drafting/ask.ts';
  import type { Drafter } from '../../app/drafter.svelte.ts';
  import { countOf } from '../../app/notices.svelte.ts';
  import Banner from './Banner.svelte';
  import { getApp } from './context.ts';
  import ModelPicker from './ModelPicker.svelte';

  interface Props {
    drafter: Drafter<Value>;
    /** Names the button. */
    verb: string;
    isReady?: boolean;
    onask: () => unknown;
    /** More fields for the same line. */
    children?: Snippet;
  }

  const { drafter, verb, isReady = true, onask, children }: Props = $props();
  const { workspace } = getApp();
  const { models } = workspace;
  const { proposal, error } = $derived(drafter);
  const progress = $derived(drafter.isRunning ? drafter.progress : undefined);

  onDestroy(() => drafter.clear());

  const status = $derived.by(() => {
    if (!progress) return '';
    if (progress.stage === 'checking') return 'Checking the answer…';
    if (progress.attempt === 1) return 'Asking the model…';
    return `The answer had errors. Attempt ${progress.attempt} of ${MAX_ATTEMPTS}…`;
  });

  /** The dialog would otherwise stay on top of the screen that the link opens. */
  function closeOnLink({ target }: Event): void {
    if (target instanceof HTMLAnchorElement) workspace.dialog = undefined;
  }
</script>

<div class="controls" onclickcapture={closeOnLink}>
  <ModelPicker value={drafter.modelId} disabled={!!progress} onchange={(id) => (drafter.modelId = id)} />
  {@render children?.()}
  <button
    class={['button', { primary: !proposal && !progress }]}
    disabled={!progress && (!isReady || !models.default)}
    onclick={() => (progress ? drafter.clear() : onask())}
  >
    {#if progress}<Square size={13} />Stop{:else}<Sparkles size={15} />{proposal ? 'Ask again' : verb}{/if}
  </button>
  <p class="hint">
    <span role="status">{status}</span>
    {#if progress?.length}{countOf(progress.length, 'character')}{/if}
  </p>
</div>
{#if error}<Banner tone="danger" text={error} />{/if}
{#if proposal?.faults.length && !progress}
  <Banner tone="warning" text={['The model did not fix this:', ...proposal.faults].join('\n')} />
{/if}

<style>
  p {
    line-height: var(--control-height);
  }
</style>
