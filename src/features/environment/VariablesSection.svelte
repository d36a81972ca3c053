<script lang="ts">
  import { DEFAULT_NAMESPACE, variableKey } from '../../storage/data-store.ts';
  import { VARIABLE_NAME } from '../../text/env-file.ts';
  import { looksSecret } from '../../tool/credentials.ts';
  import Checkbox from '../../ui/common/Checkbox.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import Section from '../../ui/common/Section.svelte';
  import SharedOriginWarning from '../../ui/common/SharedOriginWarning.svelte';
  import TextField from '../../ui/common/TextField.svelte';
  import EnvPaste from './EnvPaste.svelte';
  import VariableRow from './VariableRow.svelte';

  const { data } = getApp().workspace;
  let typedNamespace = $state(DEFAULT_NAMESPACE);
  let name = $state('');
  let value = $state('');
  let checkedSecret = $state<boolean>();
  const secret = $derived(checkedSecret ?? looksSecret(name, value));
  const namespace = $derived(typedNamespace.trim() || DEFAULT_NAMESPACE);

  const problem = $derived.by(() => {
    if (name.trim() && !VARIABLE_NAME.test(name.trim()))
      return 'Use letters, digits and _, with no digit first.';
    const key = variableKey({ namespace, name: name.trim() });
    return data.variables.some((variable) => variableKey(variable) === key)
      ? `${namespace} has this variable already.`
      : undefined;
  });

  void data.declarations.load();

  function add(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    void data.setVariables([{ namespace, name: name.trim(), value, secret }]);
    [name, value, checkedSecret] = ['', '', undefined];
    const [, nameField] = event.currentTarget.querySelectorAll('input');
    nameField?.focus();
  }
</script>

<Section
  title="Variables and secrets"
  hint="Tools read these from env. Every tool that you wrote can read the Default namespace. Give a tool other namespaces on its Access tab. Secrets are redacted in runs and traces, and left out of exports and backups."
>
  <SharedOriginWarning />
  {#each data.namespaces as group (group)}
    <div class="card stack" role="group" aria-label="Namespace {group}">
      <h3 class="hint">{group}</h3>
      {#each data.variables.filter((variable) => variable.namespace === group) as variable (variable.name)}
        <VariableRow {variable} onchange={(changed) => data.setVariables([changed])} />
      {/each}
    </div>
  {/each}

  <div class="card stack">
    <form class="controls" aria-label="New variable" onsubmit={add}>
      <TextField label="Namespace" value={typedNamespace} oninput={(text) => (typedNamespace = text)} />
      <TextField
        label="Name"
        placeholder="API_KEY"
        value={name}
        {problem}
        oninput={(text) => (name = text)}
      />
      <TextField label="Value" isMasked={secret} {value} oninput={(text) => (value = text)} />
      <Checkbox checked={secret} onchange={(isOn) => (checkedSecret = isOn)}>Secret</Checkbox>
      <button class="button" disabled={!name.trim() || problem !== undefined}>Add variable</button>
    </form>
    <EnvPaste {namespace} onadd={(variables) => data.setVariables(variables)} />
  </div>
</Section>

<style>
  h3 {
    margin: 0;
    font-weight: 600;
  }
</style>
