<script lang="ts">
  import { SvelteMap } from 'svelte/reactivity';
  import { countOf } from '../../app/notices.svelte.ts';
  import type { StoredVariable } from '../../storage/types.ts';
  import { parseEnvFile } from '../../text/env-file.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import Checkbox from '../../ui/common/Checkbox.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import TextField from '../../ui/common/TextField.svelte';

  const { namespace, onadd }: { namespace: string; onadd: (variables: StoredVariable[]) => void } = $props();
  const { data } = getApp().workspace;
  let text = $state('');
  const checks = new SvelteMap<string, boolean>();
  const answers = new SvelteMap<string, string>();
  const { entries, problems, questions } = $derived(parseEnvFile(text, answers));
  const leftOut = $derived(
    problems.filter((problem) => !questions.some((question) => question.text === problem)),
  );
  const existing = $derived(
    new Map(
      data.variables
        .filter((variable) => variable.namespace === namespace)
        .map((variable) => [variable.name, variable]),
    ),
  );
  // A template's empty value must not wipe one that is set.
  const variables = $derived(
    entries
      .filter(({ name, value }) => value !== '' || !existing.has(name))
      .map(({ name, value, secret }) => ({
        namespace,
        name,
        value,
        secret: checks.get(name) ?? (secret || !!existing.get(name)?.secret),
      })),
  );

  function add(): void {
    onadd(variables);
    text = '';
    checks.clear();
    answers.clear();
  }
</script>

<details>
  <summary class="hint">Paste a .env file</summary>
  <div class="stack">
    <TextField
      label="Text of the .env file"
      isJson
      placeholder="NAME=value"
      value={text}
      oninput={(pasted) => (text = pasted)}
    />
    {#if leftOut.length > 0}<Banner tone="warning" text={leftOut.slice(0, 20).join('\n')} />{/if}
    {#each questions as { name, text: asked, choices } (name)}
      <Banner tone="warning" text={asked}>
        {#each choices as { label, value } (label)}
          <button class="button small" onclick={() => answers.set(name, value)}>{label}</button>
        {/each}
      </Banner>
    {/each}
    {#if variables.length > 0}
      <p class="hint">Check those that are secret:</p>
      <div class="controls">
        {#each variables as { name, secret } (name)}
          <Checkbox checked={secret} onchange={(isOn) => checks.set(name, isOn)}>
            <code>{name}</code>{#if existing.has(name)}<span class="pill caution">replaces</span>{/if}
          </Checkbox>
        {/each}
      </div>
      <button class="button primary" disabled={questions.length > 0} onclick={add}>
        Add {countOf(variables.length, 'variable')} to {namespace}
      </button>
    {/if}
  </div>
</details>

<style>
  summary {
    line-height: 1.5rem;
  }
</style>
