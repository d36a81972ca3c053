<script lang="ts">
  import type { OpenTool } from '../../app/open-tool/open-tool.svelte.ts';
  import { fileEntryOf } from '../../tool/entry.ts';
  import { CODE_LANGUAGES, languageName } from '../../tool/languages.ts';
  import { LIMIT_RANGES, defaultLimits } from '../../tool/limits.ts';
  import { serverOf } from '../../tool/server.ts';
  import Lazy from '../../ui/common/Lazy.svelte';
  import FilesSetting from './FilesSetting.svelte';
  import LockSetting from './LockSetting.svelte';

  const LIMITS = [
    {
      limit: 'timeoutMs',
      label: 'Time limit',
      unit: 'ms',
      hint: 'A run is stopped after this long. Loading a runtime or a package does not count.',
    },
    {
      limit: 'memoryMb',
      label: 'Memory limit',
      unit: 'MB',
      hint: 'It includes the interpreter, the packages and the files.',
    },
  ] as const;

  const { tool }: { tool: OpenTool } = $props();
  const { details, saved } = $derived(tool);
  const { language } = $derived(saved.tool);
  const isAi = $derived(language === 'instruction');
  const isOnServer = $derived(!!serverOf(saved.tool));
  const entry = $derived(fileEntryOf(saved.tool));
  const hasSource = $derived(!!saved.tool.source);
  const id = $props.id();
</script>

<div class="sheet">
  {#each LIMITS as { limit, label, unit, hint } (limit)}
    {const problem = $derived(details.limitProblem(limit))}
    <div class="setting" hidden={(isAi || isOnServer) && limit === 'memoryMb'}>
      <label class="label" for="{id}-{limit}">{label} ({unit})</label>
      <input
        id="{id}-{limit}"
        class="input"
        inputmode="numeric"
        autocomplete="off"
        placeholder={String(defaultLimits(saved.tool)[limit])}
        aria-invalid={problem !== undefined}
        aria-describedby="{id}-{limit}-hint"
        onfocus={() => details.startEditingLimits()}
        bind:value={() => details.limitText(limit), (text) => details.setLimit(limit, text)}
      />
      <p id="{id}-{limit}-hint" class={problem ? 'problem' : 'hint'}>
        {problem ?? `${hint} At most ${LIMIT_RANGES[limit].max.toLocaleString('en-US')}.`}
      </p>
    </div>
  {/each}

  <div class="setting" hidden={isAi || isOnServer}>
    <label class="label" for="{id}-entry">Entry function</label>
    <input
      id="{id}-entry"
      class={['input code', { path: !hasSource }]}
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      placeholder="Found automatically"
      aria-describedby="{id}-entry-hint"
      bind:value={() => saved.tool.entry ?? '', (text) => details.setEntry(text)}
    />
    <p id="{id}-entry-hint" class="hint">
      {#if hasSource}
        The function to call, or <code>Class.method</code>. Left empty, it is <code>main</code>,
        <code>execute</code>, <code>run</code>, the one named like the tool, or the only one that nothing else
        uses.
      {:else}
        A file and the tool or function in it, as in <code>server.py:get_price</code>.
      {/if}
    </p>
  </div>

  {#if entry}
    <div class="setting">
      <label class="label" for="{id}-startup">Start-up file</label>
      <input
        id="{id}-startup"
        class="input code path"
        autocomplete="off"
        autocapitalize="off"
        spellcheck="false"
        placeholder={entry.path}
        aria-describedby="{id}-startup-hint"
        bind:value={() => saved.tool.startup ?? '', (text) => details.setStartup(text)}
      />
      <p id="{id}-startup-hint" class="hint">
        Each run starts here, and goes on until the code would serve or call a model. To call a function too,
        write
        <code>cli.py:main</code>.
      </p>
    </div>
  {/if}

  {#if language && !isAi}
    <Lazy module={import('./PackagesSetting.svelte')} props={{ saved }} what="The list of packages" />
    <LockSetting {tool} />
    <FilesSetting {saved} />
  {/if}

  <div class="setting" hidden={!!entry || isOnServer}>
    <label class="label" for="{id}-language">Language</label>
    <select
      id="{id}-language"
      class="input"
      aria-describedby="{id}-language-hint"
      bind:value={() => language, (chosen) => chosen && details.setLanguage(chosen)}
    >
      {#if !language}<option value={undefined}>{languageName(language).full}</option>{/if}
      {#each [...CODE_LANGUAGES, 'instruction' as const] as choice (choice)}
        <option value={choice}>
          {languageName(choice).full}
        </option>
      {/each}
    </select>
    <p id="{id}-language-hint" class="hint">Code that you wrote is kept as it is.</p>
  </div>

  <div class="setting">
    <label class="checkbox">
      <input
        type="checkbox"
        aria-describedby="{id}-batch-hint"
        bind:checked={() => saved.tool.batch ?? false, (isOn) => details.setBatch(isOn)}
      />
      Accept batches
    </label>
    <p id="{id}-batch-hint" class="hint">
      A model sends a list of calls as <code>items</code>, and gets a result or an error for each. Your code,
      Try it and tests still take one call at a time.
    </p>
  </div>
</div>

<style>
  .sheet {
    grid-template-columns: minmax(0, 34rem);
    gap: 1.25rem;
  }

  .setting {
    display: grid;
    gap: 0.25rem;
  }

  .input {
    max-width: 15rem;
  }

  .path {
    max-width: none;
  }

  code {
    font-size: inherit;
  }
</style>
