<script lang="ts">
  import { countOf } from '../../../app/notices.svelte.ts';
  import { isOpen } from '../../../text/table/conventions.ts';
  import Banner from '../../../ui/common/Banner.svelte';
  import SelectField from '../../../ui/common/SelectField.svelte';
  import Questions from '../../../ui/common/table/Questions.svelte';
  import TableField from '../../../ui/common/table/TableField.svelte';
  import { TableSource } from '../case-sources.svelte.ts';
  import PickDialog from './PickDialog.svelte';
  import type { SourceProps } from './source.ts';

  const ROLES = [
    ['prompt', 'Prompt'],
    ['tool', 'Expected tool'],
    ['arguments', 'Arguments as JSON'],
  ] as const;
  const MAX_PROBLEMS_SHOWN = 8;

  const { open, onadd, onclose }: SourceProps = $props();
  const source = new TableSource(() => open.drafts);
  const { found } = $derived(source);
  const made = $derived(found?.ok ? found.value : undefined);
  const isAsking = $derived(made?.questions.some(isOpen));
  const columns = $derived(
    Object.fromEntries([
      ['', 'No column'],
      ...(source.input.table?.columns ?? []).map((name) => [name, name]),
    ]),
  );
</script>

<PickDialog
  title="Cases from a table"
  candidates={made?.cases.map((item) => ({ item })) ?? []}
  isBlocked={isAsking}
  {onadd}
  {onclose}
>
  <TableField input={source.input} example="prompt, tool, arguments" />
  <p class="hint">
    An empty tool means no tool. Give arguments as JSON, or in columns that are named after the inputs.
  </p>
  {#if found}
    <div class="controls">
      {#each ROLES as [role, label] (role)}
        <SelectField
          {label}
          options={columns}
          value={source.roles[role]}
          onchange={(column) => (source.chosenRoles = { ...source.chosenRoles, [role]: column })}
        />
      {/each}
    </div>
    {#if !found.ok}<Banner tone="warning" text={found.error} />{/if}
  {/if}
  <Questions questions={made?.questions ?? []} bind:ways={source.ways} />
  {#if made?.unused.length}<Banner tone="info" text="Columns not used: {made.unused.join(', ')}." />{/if}
  {#if made?.problems.length && !isAsking}
    {const { problems } = $derived(made)}
    <Banner
      tone="danger"
      text={[
        `${countOf(problems.length, 'row')} will be left out.`,
        ...problems.slice(0, MAX_PROBLEMS_SHOWN),
      ].join('\n')}
    />
  {/if}
</PickDialog>
