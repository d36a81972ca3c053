<script lang="ts">
  import { untrack } from 'svelte';
  import LoadFailure from '../LoadFailure.svelte';
  import type { CodeEditor } from './code-editor.ts';
  import type { EditorOptions, Problem } from './types.ts';

  type Props = EditorOptions & { problem?: Problem; isReadOnly?: boolean; lineToShow?: number };

  let { problem, isReadOnly = false, lineToShow = $bindable(), ...options }: Props = $props();
  let editor = $state.raw<CodeEditor>();
  const loading = import('./code-editor.ts');

  function attach(Class: typeof CodeEditor, parent: HTMLElement): () => void {
    const created = untrack(
      () => new Class(parent, { ...options, onchange: (...change) => options.onchange(...change) }),
    );
    editor = created;
    return () => created.destroy();
  }

  $effect(() => editor?.setLanguage(options.language));
  $effect(() => editor?.setReadOnly(isReadOnly));
  $effect(() => editor?.setText(options.value));
  $effect(() => editor?.setProblem(problem));
  $effect(() => {
    if (!editor || lineToShow === undefined) return;
    editor.showLine(lineToShow);
    lineToShow = undefined;
  });
</script>

<div class="editor">
  {#await loading}
    <p class="hint after-a-moment">Loading the editor…</p>
  {:then { CodeEditor }}
    <div {@attach (parent) => attach(CodeEditor, parent)}></div>
  {:catch}
    <LoadFailure what="The editor" />
  {/await}
</div>

<style>
  .editor {
    position: relative;
    flex: 1;
    min-height: 6rem;
  }

  .editor > div {
    position: absolute;
    inset: 0;
  }

  p {
    padding: var(--gutter);
  }
</style>
