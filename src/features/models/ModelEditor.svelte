<script lang="ts">
  import type { ServiceName } from '../../agent/models/services.ts';
  import { countOf } from '../../app/notices.svelte.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import SelectField from '../../ui/common/SelectField.svelte';
  import SharedOriginWarning from '../../ui/common/SharedOriginWarning.svelte';
  import TextField from '../../ui/common/TextField.svelte';
  import { SERVICE_NAMES, type ModelForm } from './model-form.svelte.ts';
  import TestResult from './TestResult.svelte';

  const SERVICES = Object.fromEntries(SERVICE_NAMES.map((name) => [name, name])) as Record<
    ServiceName,
    string
  >;

  const { form, onclose }: { form: ModelForm; onclose: () => void } = $props();
  const { service, listing, test } = $derived(form);
  const { models } = getApp().workspace;
  const id = $props.id();

  function save(event: Event): void {
    event.preventDefault();
    if (form.save()) onclose();
  }
</script>

<form
  class="card stack"
  aria-label="Model"
  onsubmit={save}
  {@attach (element) => element.querySelector('select')?.focus()}
>
  <div class="controls">
    <SelectField
      label="Service"
      value={form.serviceName}
      options={SERVICES}
      onchange={(name) => (form.serviceName = name)}
    />
    <div class="wide">
      <TextField
        label="Base URL"
        placeholder="https://example.com/v1"
        value={form.address}
        problem={form.addressProblem}
        oninput={(address) => (form.address = address)}
      />
    </div>
  </div>
  {#if service.setup}
    <p class="hint">
      So that this page may use it, start it with <code>{service.setup(location.origin)}</code>
    </p>
  {:else if !service.address}
    <p class="hint">
      Any server with OpenAI's Chat Completions API that allows cross-origin requests (CORS).
    </p>
  {/if}

  <SharedOriginWarning />
  <div>
    <TextField
      label="API key"
      isMasked
      placeholder={service.keysAt ? undefined : 'only if the server asks for one'}
      value={form.key}
      oninput={(key) => (form.key = key)}
    />
    {#if models.canRememberKeys}
      <label class="checkbox">
        <input type="checkbox" bind:checked={form.remembersKey} />Remember the API key in this browser
      </label>
    {/if}
    <p class="hint">
      {form.remembersKey ? 'It is stored unencrypted' : 'It is forgotten when this tab closes'}, and is sent
      only to this URL.
      {#if service.keysAt}<a href={service.keysAt} target="_blank" rel="noreferrer">Get an API key</a>{/if}
    </p>
  </div>

  <div class="controls name">
    <TextField
      label="Model name"
      value={form.name}
      problem={form.nameProblem}
      oninput={(name) => (form.name = name)}
    />
    <button type="button" class="button" onclick={() => (listing.isRunning ? listing.clear() : form.list())}>
      {listing.isRunning ? 'Stop listing' : 'List models'}
    </button>
  </div>
  {#if listing.error}
    <Banner tone="danger" text={listing.error} />
  {:else if listing.value?.length === 0}
    <Banner
      tone="info"
      text="This server has no chat model yet. Download or load one there, then list again."
    />
  {:else if listing.value}
    <div>
      <label class="hint" for={id} aria-live="polite">
        {#if form.matches.length < listing.value.length}{form.matches.length} of{/if}
        {countOf(listing.value.length, 'model')} at this URL
      </label>
      <select
        {id}
        class="input code"
        size={Math.max(2, Math.min(listing.value.length, 7))}
        value={form.name}
        onchange={({ currentTarget }) => (form.name = currentTarget.value)}
      >
        {#each form.matches as name (name)}<option>{name}</option>{/each}
      </select>
    </div>
  {/if}

  <TestResult {test} />
  <div class="controls actions">
    <button
      type="button"
      class="button"
      onclick={() => (test.isRunning ? test.clear() : form.testConnection())}
    >
      {test.isRunning ? 'Stop the test' : 'Test connection'}
    </button>
    <button type="button" class="button" onclick={onclose}>Cancel</button>
    <button class="button primary">Save</button>
  </div>
</form>

<style>
  .wide {
    flex: 1 1 16rem;
    align-self: start;
  }

  .name {
    align-items: start;
  }

  .name button {
    margin-top: var(--caption-height);
  }

  .actions {
    margin-top: 0.25rem;
    column-gap: 0.5rem;
  }

  .actions :first-child {
    margin-right: auto;
  }

  option {
    padding: 0.125rem 0.25rem;
  }

  code {
    color: var(--text);
    font-size: inherit;
  }
</style>
