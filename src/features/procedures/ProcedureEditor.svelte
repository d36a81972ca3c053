<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import type { Command } from '../../app/commands.ts';
  import { proceduresOf } from '../../app/procedures/procedures.svelte.ts';
  import { toolHref, screenHref } from '../../app/router.svelte.ts';
  import type { Procedure } from '../../storage/procedures.ts';
  import { getApp } from '../../ui/common/context.ts';
  import MentionField from '../../ui/common/editor/MentionField.svelte';
  import Menu from '../../ui/common/Menu.svelte';
  import Section from '../../ui/common/Section.svelte';

  const STATES = {
    published: { label: 'Published', advice: '' },
    draft: { label: 'Draft', advice: 'Publish it, and the model can use it.' },
    archived: { label: 'Archived', advice: 'Unarchive it, or name another.' },
    missing: { label: 'Missing', advice: 'No tool has this name. Correct it, or make the tool.' },
  };

  const { procedure }: { procedure: Procedure } = $props();
  const { workspace } = getApp();
  const procedures = proceduresOf(workspace);
  const text = $derived(procedures.textOf(procedure));

  function command(label: string, what: string, action: () => unknown): Command {
    return { label, isEnabled: true, run: () => void workspace.attempt(what, action) };
  }

  function askToDelete(): void {
    const { id } = procedure;
    workspace.confirm(
      `Delete ${procedures.nameOf(procedure)}?`,
      'This cannot be undone. Its tools and its conversations stay.',
      () => procedures.delete(id),
    );
  }

  async function copyText(): Promise<void> {
    await navigator.clipboard.writeText(text);
    workspace.notices.tell('Copied.');
  }

  function tryIt(): void {
    procedures.idToTry = procedure.id;
    workspace.workbench.go(screenHref('playground'));
  }

  const actions = [
    [
      command('Duplicate', 'duplicate the procedure', () => procedures.duplicate(procedure)),
      command('Copy the text', 'copy', copyText),
    ],
    [command('Delete…', 'delete the procedure', askToDelete)],
  ];
</script>

<div class="head">
  <a class="button quiet icon back" href={screenHref('procedures')} aria-label="All procedures">
    <ArrowLeft size={16} />
  </a>
  <input
    class="input heading"
    aria-label="Procedure name"
    placeholder="Name it"
    autocomplete="off"
    bind:value={() => procedure.name, (name) => procedures.edit(procedure, { name })}
    {@attach (field) => void (field.value || field.focus())}
  />
  <button class="button primary" onclick={tryIt}>
    <span>Try it <span class="if-room">in the playground</span></span>
  </button>
  <Menu label="Procedure actions" class="quiet icon" groups={actions}><Ellipsis size={16} /></Menu>
</div>

<div class="sheet">
  <Section
    title="Instructions"
    hint="The model reads these after the system prompt. Type @ to give it a tool."
  >
    <MentionField
      label="Instructions"
      placeholder="When someone asks where their order is, /use @find_order and tell them the date."
      value={text}
      onchange={(typed) => procedures.edit(procedure, { text: typed })}
    />
  </Section>
  <Section title="Tools that it uses">
    {#each procedures.mentionsOf(procedure) as { name, tool } (name)}
      {const status = $derived(tool?.status ?? 'missing')}
      <div class="card tool" role="group" aria-label={name}>
        {#if tool}<a class="code" href={toolHref(tool.id)}>{name}</a>{:else}<code>{name}</code>{/if}
        <span class={['pill', status === 'published' ? 'good' : 'caution']}>{STATES[status].label}</span>
        <p class="hint truncate">{STATES[status].advice || tool?.description}</p>
      </div>
    {:else}
      <p class="hint">
        {#if workspace.library.all.some(({ status }) => status === 'published')}
          None yet. Write <code>/use @</code> and the name of a published tool.
        {:else}
          No tool is published yet. Open one and press Publish, and <code>@</code> offers it here.
        {/if}
      </p>
    {/each}
  </Section>
</div>

<style>
  .head {
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.375rem;
    height: var(--bar-height);
    padding: 0 0.5rem;
    border-bottom: 1px solid var(--line);
  }

  .sheet {
    grid-template-columns: minmax(0, 50rem);
    --field-least: 14rem;
  }

  .tool {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    justify-items: start;
    gap: 0 0.5rem;
    padding-block: 0.5rem;
    overflow-wrap: anywhere;

    & p {
      grid-column: 1 / -1;
      max-width: 100%;
    }
  }

  @media (width >= 1000px) {
    .back {
      display: none;
    }
  }
</style>
