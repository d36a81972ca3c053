<script lang="ts">
  import { CONVENTIONS, isOpen, type Question, type Ways } from '../../../text/table/conventions.ts';
  import { isoOffset } from '../../../text/table/zones.ts';
  import Banner from '../Banner.svelte';
  import SelectField from '../SelectField.svelte';

  const LOCAL_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const LIKELY_ZONES = { [LOCAL_ZONE]: `${LOCAL_ZONE} (this computer)`, UTC: 'UTC' };
  const OFFSETS = Array.from({ length: 27 }, (_, at) => isoOffset((at - 12) * 60));
  const ZONES = Object.fromEntries([
    ...Object.entries(LIKELY_ZONES),
    ...OFFSETS.map((offset) => [offset, `UTC${offset}`] as const),
    ...Intl.supportedValuesOf('timeZone').map((zone) => [zone, LIKELY_ZONES[zone] ?? zone] as const),
  ]);

  let { questions, ways = $bindable() }: { questions: Question[]; ways: Ways } = $props();
  const settled = $derived(questions.filter((question) => !isOpen(question)));

  const choose = (key: string, way: string): void => void (ways = { ...ways, [key]: way });
</script>

{#each questions.filter(isOpen) as { key, convention, subject, text } (key)}
  {const isZone = $derived(convention === 'timeZone')}
  <Banner tone="warning" {text}>
    {#each Object.entries(isZone ? LIKELY_ZONES : CONVENTIONS[convention].ways) as [way, label] (way)}
      <button class="button small" onclick={() => choose(key, way)}>{label}</button>
    {/each}
    {#if isZone}
      <select
        class="input"
        aria-label="Another time zone for {subject}"
        onchange={(event) => choose(key, event.currentTarget.value)}
      >
        <option value="">Another zone…</option>
        {#each Object.entries(ZONES) as [zone, label] (zone)}<option value={zone}>{label}</option>{/each}
      </select>
    {/if}
  </Banner>
{/each}
{#if settled.length > 0}
  <div class="controls settled">
    {#each settled as { key, convention, subject, way = '' } (key)}
      {const { label, ways: options } = $derived(CONVENTIONS[convention])}
      <SelectField
        label={convention === 'extraRows' ? subject : `${label} in ${subject}`}
        options={convention === 'timeZone' ? ZONES : options}
        value={way}
        onchange={(chosen) => choose(key, chosen)}
      />
    {/each}
  </div>
{/if}

<style>
  select {
    width: 10rem;
  }

  .settled > :global(div) {
    width: 14rem;
  }
</style>
