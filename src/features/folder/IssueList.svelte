<script lang="ts">
  import { keyOfIssue, type Issue } from '../../app/folder/issues.ts';
  import { shownText } from '../../app/folder/items.ts';
  import type { LinkedFolder } from '../../app/folder/linked-folder.svelte.ts';
  import { withKeysFrom } from '../../schema/json.ts';
  import FramedDiff from '../../ui/common/FramedDiff.svelte';
  import Section from '../../ui/common/Section.svelte';
  import Row from './Row.svelte';
  import Rows from './Rows.svelte';

  const { folder }: { folder: LinkedFolder } = $props();
  const issues = $derived(folder.issues.filter(({ kind }) => kind !== 'imported'));

  /** Only the fields that a choice is about. The others merge. */
  function textOf({ step }: Issue, side: 'page' | 'folder'): string {
    const item = step[side];
    return item ? shownText({ kind: item.kind, fields: withKeysFrom({}, item.fields, step.fields) }) : '';
  }
</script>

{#if issues.length > 0}
  <Section
    title="Not synced"
    hint="The page and the folder each keep their own version of these. The page's is the one that runs."
  >
    <Rows items={issues} keyOf={keyOfIssue}>
      {#snippet row(issue)}
        {const { kind, place, step } = $derived(issue)}
        <Row name={place} text={issue.text}>
          {#if step.action === 'conflict'}
            <button class="button small" onclick={() => folder.settle(issue, 'page')}>Use the page's</button>
            <button class="button small" onclick={() => folder.settle(issue, 'folder')}>
              Use the folder's
            </button>
          {:else if kind === 'doubtful' || kind === 'private'}
            <button class="button small" onclick={() => folder.allow(issue)}>
              {kind === 'doubtful' ? 'Use it anyway' : 'Write it anyway'}
            </button>
          {/if}
          {#snippet below()}
            {#if kind === 'conflict'}
              {const before = $derived(textOf(issue, 'page'))}
              {const after = $derived(textOf(issue, 'folder'))}
              <FramedDiff
                label="Both versions of {place}"
                sides={['In the page', 'In the folder']}
                {before}
                {after}
              />
            {/if}
          {/snippet}
        </Row>
      {/snippet}
    </Rows>
  </Section>
{/if}
