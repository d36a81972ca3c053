<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import Loader from '@lucide/svelte/icons/loader-circle';
  import type { Snippet } from 'svelte';
  import { countOf } from '../../../app/notices.svelte.ts';
  import type { Run } from '../../../tool/types.ts';
  import { formatDuration } from '../format.ts';
  import { ERROR_TITLES } from './error-titles.ts';

  interface Props {
    run: Run | undefined;
    isRunning: boolean;
    isOutdated: boolean;
    /** What can be done with the run. */
    children?: Snippet;
  }

  const { run, isRunning, isOutdated, children }: Props = $props();
</script>

<div class="outcome">
  <div role="status">
    {#if isRunning}
      <p><span class="spinner"><Loader size={16} /></span>Running…</p>
    {:else if run}
      <!-- Keyed, so that the same answer again is still seen and announced as new. -->
      {#key run}
        <p class="fresh">
          <strong class={{ failed: !run.ok }}>
            {#if run.error}
              <CircleX size={16} />{ERROR_TITLES[run.error.kind]}
            {:else}
              <CircleCheck size={16} />OK
            {/if}
          </strong>
          <span class="hint">{formatDuration(run.durationMs)}</span>
          {#if run.warnings.length > 0}
            <span class="hint warnings">
              {countOf(run.warnings.length, 'warning')}
            </span>
          {/if}
          {#if isOutdated}<span class="hint">before your last edit</span>{/if}
        </p>
      {/key}
    {/if}
  </div>
  {@render children?.()}
</div>

<style>
  .outcome {
    display: flex;
    align-items: end;
    justify-content: space-between;
    padding-right: var(--gutter);
  }

  p,
  strong {
    display: flex;
    align-items: center;
    gap: 0.375rem;
  }

  p {
    flex-wrap: wrap;
    gap: 0 0.625rem;
    padding: 0.625rem var(--gutter) 0.25rem;
  }

  strong {
    color: var(--accent);
    font-weight: 600;
  }

  .failed {
    color: var(--danger);
  }

  .warnings {
    color: var(--warning);
  }

  .spinner {
    display: flex;
  }

  @media (prefers-reduced-motion: no-preference) {
    .spinner {
      animation: spin 1s linear infinite;
    }

    .fresh :global(svg) {
      animation: pop 0.25s ease-out;
    }
  }

  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }

  @keyframes pop {
    from {
      scale: 0.3;
    }
  }
</style>
