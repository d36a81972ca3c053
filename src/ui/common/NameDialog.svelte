<script lang="ts">
  import { untrack } from 'svelte';
  import { Task } from '../../app/task.svelte.ts';
  import Dialog from './Dialog.svelte';

  interface Props {
    title: string;
    label: string;
    /** What the field starts with. */
    start: string;
    placeholder?: string;
    hint: string;
    /** Names the button. */
    verb: string;
    isCode?: boolean;
    problemWith: (typed: string) => string | undefined;
    /** The dialog stays open, with the cause, if this fails. */
    onsubmit: (typed: string) => Promise<void>;
    onclose: () => void;
  }

  const { title, label, start, placeholder, hint, verb, isCode, problemWith, onsubmit, onclose }: Props =
    $props();
  const id = $props.id();
  const task = new Task();
  let typed = $state(untrack(() => start));
  /** A name is not wrong while it is still being typed. */
  let wasSubmitted = $state(false);
  const problem = $derived(task.error ?? (wasSubmitted && !task.isRunning ? problemWith(typed) : undefined));

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    wasSubmitted = true;
    if (task.isRunning || problemWith(typed)) return;
    await task.restart(async () => {
      await onsubmit(typed);
      onclose();
    });
  }

  /** Selects the last name without its ending, as a file manager does. */
  function selectName(input: HTMLInputElement): void {
    const from = isCode ? start.lastIndexOf('/') + 1 : 0;
    const dot = isCode ? start.lastIndexOf('.') : -1;
    requestAnimationFrame(
      () => input.value === start && input.setSelectionRange(from, dot > from ? dot : start.length),
    );
  }
</script>

<Dialog {title} width="28rem" {onclose}>
  <form id="{id}-form" onsubmit={submit}>
    <label class="label" for={id}>{label}</label>
    <input
      {@attach selectName}
      {id}
      class={['input', { code: isCode }]}
      autocomplete="off"
      autocapitalize={isCode ? 'off' : undefined}
      spellcheck="false"
      {placeholder}
      aria-invalid={problem !== undefined}
      aria-describedby="{id}-hint"
      bind:value={typed}
      oninput={() => (task.error = undefined)}
    />
    <p id="{id}-hint" class={problem ? 'problem' : 'hint'} role={problem && 'alert'}>{problem ?? hint}</p>
  </form>
  {#snippet actions()}
    <button class="button primary" form="{id}-form" disabled={task.isRunning}>{verb}</button>
  {/snippet}
</Dialog>

<style>
  form {
    display: grid;
    gap: 0.25rem;
  }
</style>
