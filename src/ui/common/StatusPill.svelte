<script lang="ts">
  import type { Status } from '../../storage/records.ts';

  interface Props {
    status: Status;
    latestVersion: number | undefined;
    /** Absent if the draft differs from the latest version. */
    versionInDraft: number | undefined;
  }

  const { status, latestVersion, versionInDraft }: Props = $props();
</script>

{#if status !== 'published'}
  <span class="pill">{status === 'draft' ? 'Draft' : 'Archived'}</span>
{:else if versionInDraft === undefined}
  <span class="pill caution" title="The draft or one of its files has changes that are not published">
    Edited since v{latestVersion}
  </span>
{:else}
  <span class="pill good">Published v{versionInDraft}</span>
{/if}
