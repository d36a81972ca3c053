<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { StoredVariable } from '../../storage/types.ts';
  import { looksSecret } from '../../tool/credentials.ts';
  import Checkbox from '../../ui/common/Checkbox.svelte';
  import { getApp } from '../../ui/common/context.ts';

  const WORD_OR_NUMBER = /^(?:\d{1,9}|\p{L}{1,15})$/u;

  const { variable, onchange }: { variable: StoredVariable; onchange: (variable: StoredVariable) => void } =
    $props();
  const { workspace } = getApp();
  const { name, value } = $derived(variable);
  const isDeclared = $derived(workspace.data.declarations.isSecret(name));
  const secret = $derived(variable.secret || isDeclared);
  const mayBeSetting = $derived(
    secret && !isDeclared && WORD_OR_NUMBER.test(value) && !looksSecret(name, value),
  );
  const id = $props.id();
  let isRevealed = $state(false);
  const shared = $derived({
    id,
    class: 'input code',
    autocomplete: 'off',
    spellcheck: false,
    placeholder: 'not set',
  } as const);

  function setValue(text: string): void {
    const becomesSecret = !secret && looksSecret('', text) && !looksSecret('', value);
    // Hiding the value would take away the field that is being typed in.
    if (becomesSecret) isRevealed = true;
    onchange({ ...variable, value: text, secret: variable.secret || becomesSecret });
  }

  function askToDelete(): void {
    const doomed = variable;
    workspace.confirm(`Delete ${name}?`, 'This cannot be undone.', () =>
      workspace.data.deleteVariable(doomed),
    );
  }
</script>

<div class="controls" role="group" aria-label="Variable {name}">
  <label class="code truncate" for={id}>{name}</label>
  <div class="value">
    {#if secret && !isRevealed}
      <!-- A one-line field would drop the line breaks of a key at the first edit. -->
      <input {...shared} type="password" readonly={value.includes('\n')} bind:value={() => value, setValue} />
    {:else}
      <textarea {...shared} rows="1" bind:value={() => value, setValue}></textarea>
    {/if}
    {#if secret}
      <button
        class="button quiet icon"
        aria-label="Show the value"
        title="Show the value"
        aria-pressed={isRevealed}
        onclick={() => (isRevealed = !isRevealed)}
      >
        <Eye size={15} />
      </button>
    {/if}
  </div>
  <Checkbox
    title={isDeclared ? 'A tool declares it as a secret.' : undefined}
    disabled={isDeclared}
    checked={secret}
    onchange={(isOn) => onchange({ ...variable, secret: isOn })}
  >
    Secret
  </Checkbox>
  <button class="button quiet icon" aria-label="Delete" title="Delete" onclick={askToDelete}>
    <Trash size={15} />
  </button>
</div>
{#if mayBeSetting}
  <p class="hint">
    This word or number is redacted from every tool's results. If {name} is not a secret, uncheck Secret.
  </p>
{/if}

<style>
  .controls {
    align-items: center;
  }

  .code:is(label) {
    flex: 0 1 12rem;
  }

  .value {
    display: flex;
    flex: 1 1 9rem;
    gap: 0.25rem;
  }
</style>
