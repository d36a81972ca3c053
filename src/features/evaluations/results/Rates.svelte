<script lang="ts">
  import { countOf } from '../../../app/notices.svelte.ts';
  import { MEASURES, VERSIONS, percent, type ArmReport } from '../report.ts';

  const { arms }: { arms: ArmReport[] } = $props();
</script>

{#each arms as { modelLabel, version, rates }, index (index)}
  <div class="card" role="group" aria-label="{modelLabel}, {VERSIONS[version].toLowerCase()}">
    <p class="arm">
      <strong class="truncate">{modelLabel}</strong>
      <span class={['pill', { good: version === 'published' }]}>{VERSIONS[version]}</span>
    </p>
    <dl>
      {#each rates as { name, rate } (name)}
        <div>
          <dt class="hint">{MEASURES[name]}</dt>
          <dd>
            <span class="value">{rate ? `${percent(rate.value)}%` : '–'}</span>
            <span class="hint">
              {#if rate}
                {percent(rate.low)}–{percent(rate.high)}%, {countOf(rate.caseCount, 'case')}
              {:else}
                no cases
              {/if}
            </span>
            <span class="track" aria-hidden="true">
              {#if rate}
                <span class="interval" style:left="{rate.low * 100}%" style:right="{100 - rate.high * 100}%"
                ></span>
                <span class="point" style:left="{rate.value * 100}%"></span>
              {/if}
            </span>
          </dd>
        </div>
      {/each}
    </dl>
  </div>
{/each}

<style>
  .arm {
    display: flex;
    gap: 0.5rem;
  }

  dl {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 0.625rem 1.5rem;
    margin: 0.375rem 0 0.125rem;
  }

  dd {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 0.5rem;
    margin: 0;
    font-variant-numeric: tabular-nums;
  }

  .value {
    font-size: 1.25rem;
    font-weight: 600;
  }

  .track {
    position: relative;
    flex-basis: 100%;
    height: 0.375rem;
    margin-top: 0.25rem;
    border-radius: 1rem;
    background: var(--surface-hover);
  }

  .interval {
    position: absolute;
    inset-block: 0;
    border-radius: inherit;
    background: color-mix(in srgb, var(--accent) 35%, transparent);
  }

  .point {
    position: absolute;
    top: 50%;
    width: 0.625rem;
    height: 0.625rem;
    border-radius: 50%;
    background: var(--accent);
    translate: -50% -50%;
  }

  @media (width < 1000px) {
    dl {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }

    dd .hint {
      flex-basis: 100%;
    }
  }
</style>
