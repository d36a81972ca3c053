<script lang="ts">
  import { countOf, listOf } from '../../app/notices.svelte.ts';
  import { toolHref } from '../../app/router.svelte.ts';
  import { frozenOf } from '../../storage/files.ts';
  import { statusOf, type StoredTool } from '../../storage/records.ts';
  import { sameFiles } from '../../tool/files.ts';
  import { serverOf } from '../../tool/server.ts';
  import { getApp } from '../../ui/common/context.ts';
  import LanguageBadge from '../../ui/common/LanguageBadge.svelte';
  import StatusPill from '../../ui/common/StatusPill.svelte';
  import TestMark from '../../ui/common/TestMark.svelte';
  import { adviceOn, tokensOf, verdictsOn } from './overview.svelte.ts';

  interface Props {
    stored: StoredTool;
    isChecked: boolean;
    oncheck: (isChecked: boolean) => void;
  }

  const { stored, isChecked, oncheck }: Props = $props();
  const { workspace } = getApp();
  const { files } = workspace;
  const { id, draft } = $derived(stored);
  const { tool } = $derived(draft);
  const testCount = $derived(tool.tests?.length ?? 0);
  const failed = $derived(
    sameFiles(stored.testedFiles, frozenOf(files.toolOf(stored)).files) ? stored.failedTests : undefined,
  );
  const { refusal, loss } = $derived(verdictsOn(tool));
  const advising = $derived(adviceOn(workspace, id, tool));
</script>

<tr>
  <td><input type="checkbox" aria-label="Select {tool.name}" bind:checked={() => isChecked, oncheck} /></td>
  <th scope="row">
    <span class="cell">
      <a class="code truncate" href={toolHref(id)}>{tool.name}</a><LanguageBadge
        language={tool.language}
        isOnServer={!!serverOf(tool)}
      />
    </span>
  </th>
  <td>
    <StatusPill
      status={statusOf(stored)}
      latestVersion={stored.published?.number}
      versionInDraft={files.versionInDraft(stored)}
    />
  </td>
  <td>
    {#if testCount === 0}
      <span class="hint">None</span>
    {:else}
      <a class="cell" href={toolHref(id, 'tests')}>
        <TestMark passed={failed === undefined ? undefined : failed === 0} label="Tests" />
        {#if failed === undefined}{testCount} {stored.failedTests === undefined ? 'not run' : 'stale'}
        {:else if failed > 0}{failed} of {testCount} fail
        {:else}{testCount} passed{/if}
      </a>
    {/if}
  </td>
  <td>
    {#await advising then advice}
      {#if advice.length > 0}
        <a href={toolHref(id)} title={advice.map(({ message }) => message).join('\n')}>
          {countOf(advice.length, 'suggestion')}
        </a>
      {:else}<span class="hint">None</span>{/if}
    {:catch}
      <span class="hint">Not available</span>
    {/await}
  </td>
  <td>
    <button class="verdict" onclick={() => (workspace.dialog = { kind: 'export', ids: [id] })}>
      {#if refusal.length > 0}
        <span class="pill bad" title={listOf(refusal)}>Refused by {refusal.length}</span>
      {:else if loss.length > 0}
        <span class="pill caution" title={listOf(loss)}>Losses in {countOf(loss.length, 'format')}</span>
      {:else}
        <span class="pill good">Accepted</span>
      {/if}
    </button>
  </td>
  <td class="number">{tokensOf(tool).toLocaleString('en-US')}</td>
</tr>

<style>
  .cell {
    display: flex;
    align-items: center;
    gap: 0.375rem;
  }

  th .cell {
    max-width: 24rem;
  }

  a {
    color: inherit;
    text-decoration: none;
  }

  a:hover {
    text-decoration: underline;
  }

  .verdict {
    display: flex;
    align-items: center;
    min-height: 1.5rem;
  }
</style>
