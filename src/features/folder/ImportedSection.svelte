<script lang="ts">
  import { draftFrom, type PageItem } from '../../app/folder/items.ts';
  import type { LinkedFolder } from '../../app/folder/linked-folder.svelte.ts';
  import { trust } from '../../app/folder/trust.ts';
  import { countOf, listOf } from '../../app/notices.svelte.ts';
  import { fileHref, toolHref } from '../../app/router.svelte.ts';
  import { getApp } from '../../ui/common/context.ts';
  import Section from '../../ui/common/Section.svelte';
  import Row from './Row.svelte';
  import Rows from './Rows.svelte';

  const { folder }: { folder: LinkedFolder } = $props();
  const { workspace } = getApp();
  const items = $derived(folder.report?.imported ?? []);

  /** A tool runs the imported files that it uses, so they are trusted with it. */
  function withFiles(picked: PageItem[]): PageItem[] {
    const drafts = picked.flatMap(({ kind, fields }) => (kind === 'tool' ? draftFrom(fields) : []));
    const used = new Set(
      drafts.flatMap(({ tool, attachedFiles }) => workspace.files.view.set.usedBy(tool, attachedFiles)),
    );
    return [...new Set([...picked, ...items.filter(({ kind, id }) => kind === 'file' && used.has(id))])];
  }

  function askToTrust(picked: PageItem[]): void {
    const chosen = withFiles(picked);
    const what =
      picked.length === 1 ? listOf(chosen.map(({ name }) => name)) : countOf(chosen.length, 'imported item');
    const text =
      'What you trust counts as your own and is written to the folder. Its code can then read your variables, secrets and memory without asking.';
    workspace.confirm(`Trust ${what}?`, text, async () => {
      await trust(workspace, chosen);
      await folder.sync();
    });
  }
</script>

{#if items.length > 0}
  <Section
    title="Imported"
    hint="All that is in the folder counts as your own, so what you import is not written there until you trust it."
  >
    <Rows {items} keyOf={({ kind, id }) => `${kind} ${id}`}>
      {#snippet row(item)}
        <Row name={item.name}>
          <a class="button quiet small" href={item.kind === 'tool' ? toolHref(item.id) : fileHref(item.id)}>
            Open
          </a>
          <button class="button small" onclick={() => askToTrust([item])}>Trust…</button>
        </Row>
      {/snippet}
    </Rows>
    {#if items.length > 1}<button class="button small" onclick={() => askToTrust(items)}>
        Trust all…
      </button>{/if}
  </Section>
{/if}
