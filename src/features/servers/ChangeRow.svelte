<script lang="ts">
  import { hasHidden, revealHidden } from '../../tool/hidden-characters.ts';
  import { asOnServer, isReadOnly } from '../../tool/server.ts';
  import { getApp } from '../../ui/common/context.ts';
  import FramedDiff from '../../ui/common/FramedDiff.svelte';
  import { definitionText, replacesEdits, type Change } from './changes.ts';

  interface Props {
    change: Change;
    /** Every tool is new, so none is marked as such. */
    isFirstTime: boolean;
    isChecked: boolean;
    oncheck: (isOn: boolean) => void;
  }

  const { change, isFirstTime, isChecked, oncheck }: Props = $props();
  const { library } = getApp().workspace;
  const { kind, listed, stored } = $derived(change);
  const own = $derived(stored?.draft.tool);
  const { name = '' } = $derived(own ?? listed ?? { name: '' });
  const differs = $derived(own && listed && definitionText(own) !== definitionText(listed));
  let isOpen = $derived(!!differs);

  const notes = $derived.by(() => {
    if (kind === 'removed') return ['The server no longer has it. It will be archived.'];
    if (!own || !listed)
      return [library.idNamed(name) && 'You have a tool of this name, so this one gets a number.'];
    return [
      stored?.isArchived && 'It is archived, and will be unarchived.',
      own.description !== asOnServer(own).description && 'The description that you drafted stays.',
      replacesEdits(own, listed) &&
        'This replaces your edits of its inputs, but for their descriptions. History keeps them.',
      stored?.published && differs && 'Its published version changes only when you publish it again.',
    ];
  });
  const note = $derived(notes.filter(Boolean).join(' '));
</script>

<li>
  <div class="controls">
    <label class="checkbox code">
      <input type="checkbox" bind:checked={() => isChecked, oncheck} />{name}
    </label>
    {#if kind === 'removed'}<span class="pill bad">Removed</span>{/if}
    {#if differs}<span class="pill caution">Changed</span>{/if}
    {#if kind === 'new' && !isFirstTime}<span class="pill good">Not in the project</span>{/if}
    {#if listed && isReadOnly(listed)}<span class="pill">Read-only</span>{/if}
    {#if hasHidden(listed)}<span class="pill bad">Hidden characters</span>{/if}
    {#if listed}
      <button
        class="button quiet small"
        aria-expanded={isOpen}
        aria-label="Definition of {name}"
        onclick={() => (isOpen = !isOpen)}
      >
        Definition
      </button>
    {/if}
  </div>
  {#if listed && !isOpen}<p class="hint truncate">
      {revealHidden(listed.description?.slice(0, 1000) ?? 'No description')}
    </p>{/if}
  {#if note}<p class="hint">{note}</p>{/if}
  {#if listed && isOpen && own && differs}
    <FramedDiff
      label="Changes to {name}"
      sides={['Before', 'Now']}
      before={definitionText(own)}
      after={definitionText(listed)}
    />
  {:else if listed && isOpen}
    <pre class="code card">{definitionText(listed)}</pre>
  {/if}
</li>

<style>
  li {
    padding: 0.25rem 0 0.5rem;
    border-top: 1px solid var(--line);
  }

  .controls {
    align-items: center;
    column-gap: 0.5rem;
  }

  button {
    margin-left: auto;
  }

  p {
    padding-left: 1.375rem;
  }

  pre {
    margin: 0;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
