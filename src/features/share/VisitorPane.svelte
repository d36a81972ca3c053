<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { toolHref } from '../../app/router.svelte.ts';
  import { fileEntryOf, shownCode } from '../../tool/entry.ts';
  import { toolFileText } from '../../tool/file.ts';
  import { withoutFiles } from '../../tool/files.ts';
  import { areAlike } from '../../tool/traits.ts';
  import type { Tool } from '../../tool/types.ts';
  import { serverOf } from '../../tool/server.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import Editor from '../../ui/common/editor/Editor.svelte';
  import LanguageBadge from '../../ui/common/LanguageBadge.svelte';
  import LongText from '../../ui/common/result/LongText.svelte';
  import Tabs from '../../ui/common/Tabs.svelte';
  import SharedFiles from './SharedFiles.svelte';
  import type { Visitor } from './visitor.svelte.ts';

  const { visitor }: { visitor: Visitor } = $props();
  const { workspace } = getApp();
  const { tool } = $derived(visitor);
  const paths = $derived(Object.keys(tool.files ?? {}));
  const tabs = $derived([
    ...(tool.language ? [{ value: 'code', label: 'Code' } as const] : []),
    ...(paths.length > 0 ? [{ value: 'files', label: 'Files', count: paths.length } as const] : []),
    { value: 'file', label: 'Tool file' } as const,
  ]);
  let tab = $derived<'code' | 'files' | 'file'>(tool.language ? 'code' : 'file');
  const codeLanguage = $derived(tool.language === 'instruction' ? 'text' : tool.language);
  const error = $derived(visitor.task.value?.run.error);
  let isAdding = $state(false);

  const wants = $derived(
    Object.entries({
      hosts: tool.hosts,
      variables: tool.variables?.map(({ name }) => name),
      stores: tool.stores?.map(({ name }) => name),
      metadata: Object.values(tool.metadataInputs ?? {}),
    }).flatMap(([kind, names]) => (names?.length ? `${kind} (${names.join(', ')})` : [])),
  );

  /** It may have got a number after its name. */
  async function findAdded(shared: Tool): Promise<string | undefined> {
    const ids = workspace.library.all.flatMap(({ id, name }) => (name.startsWith(shared.name) ? id : []));
    const stored = await workspace.tools.read(ids).catch(() => []);
    return stored.find((each) =>
      areAlike({ ...workspace.files.toolOf(each), name: shared.name, lock: shared.lock }, shared),
    )?.id;
  }

  async function add(): Promise<void> {
    isAdding = true;
    await workspace.attempt('add the tool', () => workspace.create(visitor.draft, { kind: 'link' }));
    isAdding = false;
  }
</script>

<section aria-label="Shared tool">
  <div class="header">
    <LanguageBadge language={tool.language} isOnServer={!!serverOf(tool)} />
    <h2 class="code truncate">{tool.name}</h2>
    {#await findAdded(tool) then id}{#if id}<span class="pill good">In your tools</span><a
          href={toolHref(id)}
        >
          Open it
        </a>{:else}
        <span class="pill">Not saved</span>
        <button class="button" disabled={isAdding} onclick={add}><Plus size={15} />Add to my tools</button>
      {/if}{/await}
  </div>
  <Banner
    tone="info"
    text="Someone shared this tool. It runs only when you press Run, without the network or any of your data."
  />
  <div class="about">
    <p><LongText text={tool.description || 'It has no description.'} step={400} /></p>
    {#if wants.length > 0}
      <p class="hint">
        <LongText text="It asks for {wants.join(', ')}. Add it to your tools to allow that." step={400} />
      </p>
    {/if}
  </div>
  <div class="source">
    <Tabs label="Parts of the tool" {tabs} bind:value={tab}>
      {#if tab === 'files'}<SharedFiles files={tool.files ?? {}} />{:else}
        {#key tab}
          <Editor
            label={tab === 'code' ? 'Code' : 'Tool file'}
            documentId="shared:{tab}"
            language={(tab === 'code' && codeLanguage) || 'json'}
            value={tab === 'code' ? (shownCode(tool) ?? '') : toolFileText([withoutFiles(tool)])}
            problem={tab === 'code' && error?.file === fileEntryOf(tool)?.path ? error : undefined}
            isReadOnly
            onchange={() => undefined}
          />
        {/key}
      {/if}
    </Tabs>
  </div>
</section>

<style>
  section,
  .source {
    display: flex;
    flex-direction: column;
  }

  .header {
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.5rem;
    height: var(--bar-height);
    padding: 0 0.5rem 0 var(--gutter);
  }

  h2 {
    font-size: 1rem;
  }

  .button {
    margin-left: auto;
  }

  .about {
    display: grid;
    flex: none;
    gap: 0.375rem;
    max-height: 35dvh;
    padding: 0.75rem var(--gutter) 0.25rem;
    overflow: auto;
    overflow-wrap: anywhere;
  }

  .source {
    flex: 1;
    min-height: 0;
  }

  @media (width < 800px) {
    .source {
      flex: none;
      height: 45dvh;
    }

    .pill {
      display: none;
    }
  }
</style>
