<script lang="ts">
  import type { Case } from '../../../agent/evaluation/suite.ts';
  import { Drafter } from '../../../app/drafter.svelte.ts';
  import AskBar from '../../../ui/common/AskBar.svelte';
  import { getApp } from '../../../ui/common/context.ts';
  import SelectField from '../../../ui/common/SelectField.svelte';
  import TextField from '../../../ui/common/TextField.svelte';
  import { askForCases } from '../case-sources.svelte.ts';
  import PickDialog from './PickDialog.svelte';
  import type { SourceProps } from './source.ts';

  const COUNTS: Record<string, string> = { 5: '5 cases', 10: '10 cases', 20: '20 cases' };

  const { open, onadd, onclose }: SourceProps = $props();
  const drafter = new Drafter<Case[]>(getApp().workspace);
  let wish = $state('');
  let count = $state('10');
</script>

<PickDialog
  title="Ask a model for cases"
  candidates={drafter.proposal?.value.map((item) => ({ item })) ?? []}
  {onadd}
  {onclose}
>
  <TextField
    label="What should they cover? (optional)"
    placeholder="Short questions with typing errors, some in Spanish."
    isProse
    value={wish}
    oninput={(text) => (wish = text)}
  />
  <AskBar {drafter} verb="Write cases" onask={() => askForCases(drafter, open, Number(count), wish)}>
    <SelectField label="How many" options={COUNTS} value={count} onchange={(chosen) => (count = chosen)} />
  </AskBar>
  <p class="hint">
    They are marked as model-written. Check each: it may be wrong, or easier than what people really ask.
  </p>
</PickDialog>
