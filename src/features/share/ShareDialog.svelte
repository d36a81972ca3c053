<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { getAbortSignal } from 'svelte';
  import { SvelteMap } from 'svelte/reactivity';
  import { countOf, listOf } from '../../app/notices.svelte.ts';
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import { redactorFor } from '../../app/redaction/download.ts';
  import { isUnfinished } from '../../tool/draft.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import CopyTextButton from '../../ui/common/CopyTextButton.svelte';
  import Dialog from '../../ui/common/Dialog.svelte';
  import FindingList from '../../ui/common/FindingList.svelte';
  import Segmented from '../../ui/common/Segmented.svelte';
  import LinkField from './LinkField.svelte';
  import { linkToFile, linkToTool, type ShareLink } from './share-link.ts';

  const KINDS = { inside: 'Tool in the link', hosted: 'Hosted file' };

  const { tool }: { tool: OpenTool } = $props();
  const { workspace } = getApp();
  const { saved, tryIt } = $derived(tool);
  const id = $props.id();

  let kind = $state<keyof typeof KINDS>('inside');
  let includesTests = $state(false);
  let includesValues = $state(false);
  let addressText = $state('');
  let link = $state.raw<ShareLink>();
  const choices = new SvelteMap<string, boolean>();
  const readingSecrets = redactorFor(workspace);

  const testCount = $derived(saved.tool.tests?.length ?? 0);
  const paths = $derived(Object.keys(saved.tool.files ?? {}));
  const values = $derived(tryIt.values.ok ? tryIt.values.value : {});
  const hosted = $derived(addressText.trim() ? linkToFile(addressText) : undefined);
  const hostedHref = $derived(hosted?.ok ? hosted.value : undefined);
  const href = $derived(kind === 'inside' ? link?.href : hostedHref);
  const isTooLong = $derived(kind === 'inside' && link !== undefined && !link.href);

  $effect(() => {
    const signal = getAbortSignal();
    const extras = { includesTests, arguments: includesValues ? values : undefined };
    const [whole, chosen] = [saved.tool, new Map(choices)];
    void workspace.attempt('make the link', async () => {
      const made = await linkToTool(whole, extras, (await readingSecrets)(chosen));
      if (!signal.aborted) link = made;
    });
  });
</script>

<Dialog title="Share {saved.tool.name}" width="34rem" cancelLabel="Done">
  <div class="controls"><Segmented label="Kind of link" options={KINDS} bind:value={kind} /></div>

  {#if kind === 'inside'}
    <p>
      The link holds a copy of the tool{paths.length > 0 ? ` and of ${listOf(paths)}` : ''}, so nothing is
      uploaded. Anyone who has it can read the code and try it. The values of your variables stay here.
    </p>
    <div hidden={testCount + Object.keys(values).length === 0}>
      {#if testCount > 0}
        <label class="checkbox">
          <input type="checkbox" bind:checked={includesTests} />
          Include {countOf(testCount, 'test')}, with any recorded data
        </label>
      {/if}
      {#if Object.keys(values).length > 0}
        <label class="checkbox">
          <input type="checkbox" bind:checked={includesValues} />Include the values in Try it
        </label>
      {/if}
    </div>
    {#if link?.findings.length}<FindingList findings={link.findings} {choices} />{/if}
    {#if isUnfinished(saved.draft)}<Banner
        tone="warning"
        text="Edits that are not valid yet are left out."
      />{/if}
    {#if isTooLong}
      <Banner
        tone="warning"
        text="This tool is too long for a link. Send it as a file, or host that and link to it."
      />
    {/if}
  {:else}
    <p>
      Export the tool file and put it where anyone can read it, such as on GitHub. The link then shows its
      latest state.
    </p>
    <div>
      <label class="label" for="{id}-address">URL of the tool file</label>
      <input
        id="{id}-address"
        class="input code"
        type="url"
        placeholder="https://…/{saved.tool.name}.tool.json"
        aria-invalid={hosted?.ok === false}
        aria-describedby="{id}-problem"
        bind:value={addressText}
      />
      <p id="{id}-problem" class="problem">{hosted?.ok === false ? hosted.error : ''}</p>
    </div>
  {/if}

  {#if href}<LinkField {href} />{/if}

  {#snippet actions()}
    {#if isTooLong}
      <button class="button primary" onclick={() => (workspace.dialog = { kind: 'export', ids: [saved.id] })}>
        <Download size={15} />Export as a file
      </button>
    {:else}
      <CopyTextButton label="Copy link" text={href} class="primary" />
    {/if}
  {/snippet}
</Dialog>

<style>
  .input {
    margin-block: 0.25rem;
    text-overflow: ellipsis;
  }
</style>
