<script lang="ts">
  import { variableKey } from '../../storage/data-store.ts';
  import Banner from '../common/Banner.svelte';
  import { getApp } from '../common/context.ts';
  import CopyTextButton from '../common/CopyTextButton.svelte';

  const { data, models } = getApp().workspace;
  const names = $derived(data.tabSecrets.moved.join(', '));
  const values = $derived.by(() => {
    const secrets = data.variables
      .filter(({ secret }) => secret)
      .map((each) => [variableKey(each), each.value]);
    const keys = models.all.map(({ baseUrl }) => [baseUrl, models.keyFor(baseUrl)]);
    const lines = [...secrets, ...keys].filter(([, value]) => value).map((pair) => pair.join(' '));
    return [...new Set(lines)].join('\n');
  });
  const advice = $derived(
    values
      ? 'This tab has them until it closes. Copy any that you have nowhere else.'
      : 'Only the tab that found them has them. Enter them again here.',
  );
</script>

<Banner
  tone="warning"
  text="Other sites under {location.hostname} can read what this one stores, so these are no longer stored: {names}. {advice}"
>
  {#if values}<CopyTextButton label="Copy the values" text={values} class="small" />{/if}
  <button class="button small" onclick={() => data.tabSecrets.dismissMoved()}>Dismiss</button>
</Banner>
