<script lang="ts">
  import type { Dialog } from '../../app/dialogs.ts';
  import { listOf } from '../../app/notices.svelte.ts';
  import { hostOf } from '../../tool/server.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import ItemList from '../../ui/common/ItemList.svelte';
  import SharedOriginWarning from '../../ui/common/SharedOriginWarning.svelte';
  import TextField from '../../ui/common/TextField.svelte';
  import BridgeOffer from './BridgeOffer.svelte';
  import type { Connector } from './connector.svelte.ts';
  import SignIn from './SignIn.svelte';
  import StdioServers from './StdioServers.svelte';

  interface Props {
    connector: Connector;
    id: string;
    addedLabels: Set<string | undefined>;
    isNew: boolean;
    asItStands: () => Dialog;
  }

  const { connector, id, addedLabels, isNew, asItStands }: Props = $props();
  const { form, task, problem } = $derived(connector);
  const host = $derived(form.server && hostOf(form.server));
  const { pasted, stored, missing = [] } = $derived(form.variables);

  function edit(change: () => unknown): void {
    change();
    connector.reset();
  }

  function setText(text: string): void {
    edit(() => ([form.text, form.stdioName] = [text, undefined]));
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (!form.problem) void connector.connect();
  }

  /** A config has lines, and a URL has none. */
  function submitOnEnter(event: KeyboardEvent): void {
    if (event.key === 'Enter' && !event.isComposing && !/[{"]\s*"|^\s*\{/.test(form.text)) submit(event);
  }

  function pickStdio(name: string): void {
    edit(() => ([form.text, form.stdioName] = ['', name]));
    void connector.connect();
  }
</script>

<form {id} class="stack" onsubmit={submit}>
  {#if isNew || form.stdioName === undefined}
    <div>
      <label class="label" for="{id}-text">URL or config</label>
      <textarea
        id="{id}-text"
        class="input code"
        rows="1"
        autocapitalize="off"
        spellcheck="false"
        placeholder="https://mcp.example.com/mcp"
        aria-invalid={!!form.problem}
        aria-describedby="{id}-hint"
        onkeydown={submitOnEnter}
        bind:value={() => form.text, setText}></textarea>
      <p id="{id}-hint" class={form.problem ? 'problem' : 'hint'}>
        {form.problem ??
          'Give the URL of a Streamable HTTP server, or paste an mcpServers config from another client.'}
      </p>
    </div>
  {:else}
    <p>The <code>toolwright</code> command starts the stdio server <code>{form.stdioName}</code>.</p>
  {/if}

  {#if form.choices.length > 1}
    <div role="radiogroup" aria-label="Servers in the config">
      {#each form.choices as { label, server } (label)}
        <label class="checkbox">
          <input
            type="radio"
            name="{id}-server"
            checked={label === form.chosen?.label}
            onchange={() => edit(() => ([form.chosenLabel, form.headers] = [label, []]))}
          />
          {label}
          <span class="hint">{server.url === undefined ? 'stdio' : hostOf(server)}</span>
          {#if addedLabels.has(label)}<span class="pill good">Added</span>{/if}
        </label>
      {/each}
    </div>
  {/if}

  {#if form.server?.name === undefined}
    <ItemList
      noun="header"
      items={form.headers}
      blank={{ name: '', value: '' }}
      onchange={(headers) => edit(() => (form.headers = headers))}
    >
      {#snippet fields({ name, value }, change)}
        <TextField
          label="Name"
          placeholder="Authorization"
          value={name}
          oninput={(text) => change({ name: text })}
        />
        <TextField
          label="Value"
          placeholder={'Bearer ${API_TOKEN}'}
          {value}
          oninput={(text) => change({ value: text })}
        />
      {/snippet}
    </ItemList>
  {/if}

  {#each missing as name (name)}
    <TextField
      label="Value of {name}"
      isMasked
      value={form.values[name] ?? ''}
      oninput={(text) => edit(() => (form.values[name] = text))}
    />
  {/each}
  {#if pasted}
    <p class="hint">
      What looks like a credential is saved as the secret {listOf(pasted)}, and never in a tool's file.
    </p>
  {/if}
  {#if pasted ?? missing.length > 0}<SharedOriginWarning />{/if}
  {#if stored}<Banner tone="warning" text="Connecting sends your {listOf(stored)} to {host}." />{/if}
</form>

{#if task.isRunning}
  <div class="controls waiting">
    <p role="status">
      {task.progress === 'signing-in'
        ? 'Waiting for you to sign in, in the other window…'
        : `Connecting to ${host}…`}
    </p>
    <button class="button small" onclick={() => task.stop()}>Stop</button>
  </div>
{:else if problem}
  <Banner tone={problem.failure === 'sign-in' ? 'info' : 'danger'} text={problem.message} />
  {#if problem.failure === 'cors' || problem.failure === 'no-bridge'}<BridgeOffer back={asItStands} />{/if}
{/if}
{#if connector.wantsSignIn}<SignIn {connector} />{/if}
{#if isNew}<StdioServers onpick={pickStdio} />{/if}

<style>
  .waiting {
    align-items: center;
  }

  textarea {
    overflow-wrap: anywhere;
  }
</style>
