<script lang="ts">
  import { listOf } from '../../app/notices.svelte.ts';
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import { isOwn, withMarkedSecrets } from '../../app/run/access.ts';
  import { asText } from '../../schema/json.ts';
  import { DEFAULT_NAMESPACE } from '../../storage/data-store.ts';
  import { undeclaredVariables } from '../../tool/env-reads.ts';
  import type { Store, Variable } from '../../tool/types.ts';
  import Checkbox from '../../ui/common/Checkbox.svelte';
  import CommandButton from '../../ui/common/CommandButton.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import ItemList from '../../ui/common/ItemList.svelte';
  import { SCOPES } from '../../ui/common/scopes.ts';
  import Section from '../../ui/common/Section.svelte';
  import SelectField from '../../ui/common/SelectField.svelte';
  import TextField from '../../ui/common/TextField.svelte';
  import HostsSection from './HostsSection.svelte';
  import StoreSchema from './StoreSchema.svelte';

  const BLANK_VARIABLE: Variable = { name: '' };
  const BLANK_STORE: Store = { name: '', scope: 'session' };

  const { tool }: { tool: OpenTool } = $props();
  const app = getApp();
  const { saved, declarations } = $derived(tool);
  const { variables = [], stores = [], namespaces = [] } = $derived(saved.tool);
  const undeclared = $derived(
    withMarkedSecrets(undeclaredVariables(saved.tool), app.workspace.data.variables),
  );
  const offered = $derived(
    [...new Set([...app.workspace.data.namespaces, ...namespaces])].filter(
      (name) => name !== DEFAULT_NAMESPACE,
    ),
  );

  function setNamespace(name: string, isOn: boolean): void {
    declarations.setList(
      'namespaces',
      isOn ? [...namespaces, name] : namespaces.filter((other) => other !== name),
    );
  }
</script>

<div class="sheet">
  {#if !isOwn(saved.provenance)}
    <Section
      title="Permissions"
      hint="This is an imported tool. It sees only the variables, memory stores, metadata and context that you allow."
    >
      <CommandButton command={app.commands.approve} />
    </Section>
  {/if}

  <Section
    title="Variables"
    hint="Declare the variables that the code reads from env, so that whoever gets the tool knows what to set and what is secret. Their values are on the Environment screen, and never in the tool's file."
  >
    <ItemList
      noun="variable"
      items={variables}
      blank={BLANK_VARIABLE}
      onchange={(changed) => declarations.setList('variables', changed)}
    >
      {#snippet fields(
        { name, description = '', secret = false, required = false, default: fallback },
        change,
      )}
        <TextField
          label="Name"
          placeholder="API_KEY"
          value={name}
          oninput={(text) => change({ name: text.trim() })}
        />
        {#if !secret}
          <TextField
            label="Default"
            placeholder="none"
            value={asText(fallback) || (fallback ? JSON.stringify(fallback) : '')}
            oninput={(text) => change({ default: text || undefined })}
          />
        {/if}
        <Checkbox checked={secret} onchange={(isOn) => change({ secret: isOn, default: undefined })}>
          Secret
        </Checkbox>
        <Checkbox checked={required} onchange={(isOn) => change({ required: isOn || undefined })}>
          Required
        </Checkbox>
        <TextField
          label="Description"
          isProse
          isWide
          value={description}
          oninput={(text) => change({ description: text || undefined })}
        />
      {/snippet}
    </ItemList>
    {#if undeclared.length > 0}
      <p class="controls">
        <span class="hint checkbox">
          Read, but not declared: {listOf(undeclared.map(({ name }) => name))}.
        </span>
        <button
          class="button"
          onclick={() => declarations.setList('variables', [...variables, ...undeclared])}
        >
          Declare {undeclared.length === 1 ? 'it' : 'them'}
        </button>
      </p>
    {/if}
  </Section>

  <HostsSection {saved} />

  <Section
    title="Namespaces"
    hint="Variables are looked up in these namespaces, and a checked one overrides Default. Create namespaces on the Environment screen."
  >
    <div class="controls">
      <label class="checkbox"><input type="checkbox" checked disabled />{DEFAULT_NAMESPACE}</label>
      {#each offered as name (name)}
        <Checkbox checked={namespaces.includes(name)} onchange={(isOn) => setNamespace(name, isOn)}>
          {name}
        </Checkbox>
      {/each}
    </div>
  </Section>

  <Section
    title="Memory stores"
    hint="The code can use any store by name. One that is not listed here has the scope that another tool declares, or Session."
  >
    <ItemList
      noun="store"
      items={stores}
      blank={BLANK_STORE}
      onchange={(changed, removed) => declarations.setStores(changed, removed)}
    >
      {#snippet fields({ name, scope = 'session' }, change, index)}
        <TextField label="Name" value={name} oninput={(name) => change({ name })} />
        <SelectField label="Scope" value={scope} options={SCOPES} onchange={(scope) => change({ scope })} />
        {#key stores.length}<StoreSchema {declarations} {index} />{/key}
      {/snippet}
    </ItemList>
  </Section>
</div>
