<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Plus from '@lucide/svelte/icons/plus';
  import { tick } from 'svelte';
  import type { Case } from '../../../agent/evaluation/suite.ts';
  import { getApp } from '../../../ui/common/context.ts';
  import Menu from '../../../ui/common/Menu.svelte';
  import Section from '../../../ui/common/Section.svelte';
  import TextField from '../../../ui/common/TextField.svelte';
  import type { OpenSuite } from '../open-suite.svelte.ts';
  import CaseRow from './CaseRow.svelte';
  import FromChatDialog from './FromChatDialog.svelte';
  import FromModelDialog from './FromModelDialog.svelte';
  import FromTableDialog from './FromTableDialog.svelte';
  import SuiteTools from './SuiteTools.svelte';

  const PAGE_SIZE = 50;

  const { open }: { open: OpenSuite } = $props();
  const { workspace } = getApp();
  const { cases, system } = $derived(open.suite);
  let Source = $state.raw<typeof FromTableDialog>();
  let list = $state<HTMLElement>();
  let addButton = $state<HTMLElement>();
  let chosenPage = $state(0);
  const pageCount = $derived(Math.ceil(cases.length / PAGE_SIZE));
  const page = $derived(Math.max(0, Math.min(chosenPage, pageCount - 1)));
  const start = $derived(page * PAGE_SIZE);
  /** The case that was removed last, until it is put back. */
  let removed = $state.raw<{ item: Case; index: number }>();

  const sources = $derived([
    { label: 'From a table…', isEnabled: open.drafts.length > 0, run: () => (Source = FromTableDialog) },
    { label: 'From a conversation…', isEnabled: true, run: () => (Source = FromChatDialog) },
    { label: 'Ask a model…', isEnabled: open.drafts.length > 0, run: () => (Source = FromModelDialog) },
  ]);

  async function addBlank(): Promise<void> {
    open.addBlankCase();
    chosenPage = pageCount - 1;
    await tick();
    list?.lastElementChild?.querySelector('textarea')?.focus();
  }

  function add(added: Case[]): void {
    Source = undefined;
    void workspace.attempt('add the cases', () => open.addCases(added));
  }

  function remove(item: Case, index: number): void {
    removed = { item, index };
    open.edit({ cases: cases.toSpliced(index, 1) });
    addButton?.focus({ preventScroll: true });
  }

  function putBack(): void {
    if (removed) open.edit({ cases: cases.toSpliced(removed.index, 0, removed.item) });
    removed = undefined;
    addButton?.focus({ preventScroll: true });
  }
</script>

<div class="sheet">
  <Section title="What the model is given" hint="It chooses among these tools. None of them is run.">
    <SuiteTools {open} />
    <TextField
      label="System prompt (optional)"
      isProse
      value={system}
      oninput={(text) => open.edit({ system: text })}
    />
  </Section>

  <Section
    title="Cases"
    hint="Each prompt is sent on its own. List only the arguments that the prompt determines; the others may be anything valid."
  >
    {#if cases.length > 0}
      <div class="stack" bind:this={list}>
        {#each cases.slice(start, start + PAGE_SIZE) as item, offset (start + offset)}
          <CaseRow {open} {item} index={start + offset} onremove={() => remove(item, start + offset)} />
        {/each}
      </div>
    {/if}
    <div class="controls">
      <button bind:this={addButton} class="button" onclick={addBlank}><Plus size={14} />Add a case</button>
      <Menu label="Add several" class="" groups={[sources]}>Add several<ChevronDown size={14} /></Menu>
      {#if removed}
        <button class="button quiet" onclick={putBack}>
          Restore case {removed.index + 1}
        </button>
      {/if}
      {#if pageCount > 1}
        <select
          class="input"
          aria-label="Cases shown"
          bind:value={() => page, (chosen) => (chosenPage = chosen)}
        >
          {#each { length: pageCount }, index (index)}
            <option value={index}>
              Cases {index * PAGE_SIZE + 1}–{Math.min((index + 1) * PAGE_SIZE, cases.length)}
            </option>
          {/each}
        </select>
      {/if}
    </div>
  </Section>
</div>

{#if Source}<Source {open} onadd={add} onclose={() => (Source = undefined)} />{/if}

<style>
  select.input {
    width: auto;
    margin-left: auto;
  }
</style>
