<script lang="ts">
  import { proceduresOf } from '../../app/procedures/procedures.svelte.ts';
  import { screenHref } from '../../app/router.svelte.ts';
  import Checkbox from '../../ui/common/Checkbox.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import ModelPicker from '../../ui/common/ModelPicker.svelte';
  import ObjectTextField from '../../ui/common/ObjectTextField.svelte';
  import Section from '../../ui/common/Section.svelte';
  import TextField from '../../ui/common/TextField.svelte';
  import { MOST_STEPS, type OpenChat } from './open-chat.svelte.ts';
  import SessionMemory from './SessionMemory.svelte';
  import ToolChoice from './ToolChoice.svelte';

  const { open }: { open: OpenChat } = $props();
  const procedures = proceduresOf(getApp().workspace);
  const { setup } = $derived(open);
  const id = $props.id();

  function setStepLimit({ currentTarget: field }: { currentTarget: HTMLInputElement }): void {
    const typed = Number.isNaN(field.valueAsNumber) ? setup.stepLimit : Math.round(field.valueAsNumber);
    field.valueAsNumber = Math.min(Math.max(typed, 1), MOST_STEPS);
    open.editSetup({ stepLimit: field.valueAsNumber });
  }
</script>

<div class="sheet">
  <div class="stack">
    <ModelPicker value={setup.modelId} onchange={(modelId) => open.editSetup({ modelId })} />
    <TextField
      label="System prompt"
      isProse
      placeholder="How the model should behave"
      value={setup.system}
      oninput={(system) => open.editSetup({ system })}
    />
    <div class="procedure">
      <label class="hint" for="{id}-procedure">Procedure</label>
      <a class="hint" href={screenHref('procedures', open.procedure?.id)}>
        {open.procedure ? 'Edit it' : 'Write one'}
      </a>
      <select
        id="{id}-procedure"
        class="input"
        bind:value={() => setup.procedureId ?? '', (chosen) => open.chooseProcedure(chosen || undefined)}
      >
        <option value="">None</option>
        {#if open.isProcedureMissing}<option value={setup.procedureId} disabled>
            Deleted procedure
          </option>{/if}
        {#each procedures.all as procedure (procedure.id)}
          <option value={procedure.id}>{procedures.nameOf(procedure)}</option>
        {/each}
      </select>
    </div>
  </div>

  <ToolChoice {open} />

  <Section title="Calls">
    <Checkbox checked={setup.asksFirst} onchange={(asksFirst) => open.editSetup({ asksFirst })}>
      Ask me before each call
    </Checkbox>
    <div class="limit">
      <label for="{id}-limit">Step limit</label>
      <input
        id="{id}-limit"
        class="input"
        type="number"
        min="1"
        max={MOST_STEPS}
        value={setup.stepLimit}
        onchange={setStepLimit}
      />
      <span class="hint">requests for one message</span>
    </div>
  </Section>

  <Section title="Private to tools" hint="These are never sent to the model.">
    <ObjectTextField
      label="Metadata"
      value={setup.metadataText}
      oninput={(metadataText) => open.editSetup({ metadataText })}
    />
    <ObjectTextField
      label="Context"
      value={open.chat.contextText}
      oninput={(text) => open.editContext(text)}
    />
    <SessionMemory sessionId={open.chat.id} />
  </Section>
</div>

<style>
  .procedure {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 0.125rem;
  }

  a {
    color: var(--accent);
  }

  .limit {
    display: flex;
    align-items: center;
    gap: 0.5rem;

    & label {
      flex: none;
    }

    & input {
      flex: none;
      width: 4rem;
    }
  }
</style>
