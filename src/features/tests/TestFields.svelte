<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { ExpectedField } from '../../runtime/testing/expectation.ts';
  import type { Json } from '../../schema/types.ts';
  import type { Run } from '../../tool/types.ts';
  import TextField from '../../ui/common/TextField.svelte';
  import { expectedRequests } from './expectations.ts';
  import { EXPECTED } from './labels.ts';
  import { readPart, type Part, type TestsEditor } from './tests-editor.ts';

  const { editor, index, run }: { editor: TestsEditor; index: number; run: Run | undefined } = $props();
  const FIELDS = Object.keys(EXPECTED) as ExpectedField[];
  const { name = '', expect = {}, fixtures = {} } = $derived(editor.tests[index] ?? {});
  const expected = $derived(FIELDS.filter((field) => field in expect));
  // The test holds values and not their text, which would be laid out anew under the cursor.
  let typing = $state<{ part: Part; text: string }>();
  let showsFixtures = $state(false);

  /** It starts as what the latest run gave. */
  function addExpectation({ currentTarget: select }: { currentTarget: HTMLSelectElement }): void {
    const start: Record<ExpectedField, Json> = {
      output: run?.output ?? null,
      contains: run?.output ?? {},
      error: run?.error?.message ?? '',
      forModel: run?.forModel ?? '',
      artifacts: run?.artifacts ?? {},
      memory: run?.memory ?? {},
      context: run?.context ?? {},
      requests: run ? expectedRequests(run) : [],
    };
    const field = select.value as ExpectedField;
    editor.setPart(index, field, start[field]);
    select.value = '';
  }
</script>

{#snippet partField(part: Part, label: string)}
  {const value = $derived(typing?.part === part ? typing.text : editor.textOf(index, part))}
  {const read = $derived(readPart(part, value))}
  <TextField
    {label}
    {value}
    isJson
    problem={read.ok ? undefined : read.error}
    oninput={(text) => {
      typing = { part, text };
      editor.setText(index, part, text);
    }}
    onblur={() => (typing = undefined)}
  />
{/snippet}

<TextField label="Test name" value={name} isProse oninput={(text) => editor.change(index, { name: text })} />
{@render partField('arguments', 'Arguments')}
{#each expected as field (field)}
  <div class="expectation">
    {@render partField(field, EXPECTED[field])}
    <button
      class="button quiet icon"
      aria-label="Stop expecting: {EXPECTED[field]}"
      title="Remove this expectation"
      onclick={() => editor.setPart(index, field, undefined)}
    >
      <X size={15} />
    </button>
  </div>
{:else}
  <p class="hint">With no expectation, the test passes if the tool does not fail.</p>
{/each}
<select class="input" aria-label="Add an expectation" onchange={addExpectation}>
  <option value="">Add an expectation…</option>
  {#each FIELDS.filter((field) => !expected.includes(field)) as field (field)}
    <option value={field}>{EXPECTED[field]}</option>
  {/each}
</select>
<details bind:open={showsFixtures}>
  <summary class="hint">Fixtures: {Object.keys(fixtures).join(', ') || 'none'}</summary>
  {#if showsFixtures}
    {@render partField('fixtures', 'Fixtures')}
    <p class="hint">All that the test sees: http, env, secrets, memory, context, metadata, now and seed.</p>
  {/if}
</details>

<style>
  .expectation {
    display: flex;
    gap: 0.25rem;

    & > button {
      margin-top: var(--caption-height);
    }
  }

  select {
    width: fit-content;
  }
</style>
