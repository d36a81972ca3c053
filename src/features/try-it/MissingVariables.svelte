<script lang="ts">
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import { isOwn } from '../../app/run/access.ts';
  import { DEFAULT_NAMESPACE, variableKey } from '../../storage/data-store.ts';
  import { looksSecret } from '../../tool/credentials.ts';
  import type { Variable } from '../../tool/types.ts';
  import { getApp } from '../../ui/common/context.ts';
  import SharedOriginWarning from '../../ui/common/SharedOriginWarning.svelte';

  const { tool }: { tool: OpenTool } = $props();
  const { workspace } = getApp();
  const { saved, tryIt } = $derived(tool);

  async function save({ name, secret = false }: Variable, form: HTMLFormElement): Promise<void> {
    const value = form.querySelector('input')?.value ?? '';
    const variable = { namespace: DEFAULT_NAMESPACE, name, value, secret: secret || looksSecret('', value) };
    // Typing a value for this very tool approves it for that one variable.
    if (!isOwn(saved.provenance))
      saved.approve(saved.tool, {
        ...saved.grants,
        variables: [...saved.grants.variables, variableKey(variable)],
      });
    await workspace.data.setVariables([variable]);
  }
</script>

{#each tryIt.missingVariables as variable, index (`${index} ${variable.name}`)}
  <form
    class="controls"
    onsubmit={(event) => {
      event.preventDefault();
      const form = event.currentTarget;
      void workspace.attempt('save the variable', () => save(variable, form));
    }}
  >
    <label>
      <span class="hint">
        <code>{variable.name}</code>
        {variable.required ? 'needs a value' : 'has no value'}. {variable.description}
      </span>
      <input class="input code" type={variable.secret ? 'password' : 'text'} autocomplete="off" required />
    </label>
    <button class="button">Save</button>
  </form>
{/each}
{#if tryIt.missingVariables.some(({ secret }) => secret)}<SharedOriginWarning />{/if}

<style>
  form {
    margin-top: 0.5rem;
    padding: 0.5rem var(--gutter);
    background: var(--warning-soft);
  }

  label {
    flex: 1 1 8rem;
  }
</style>
