<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { countOf } from '../../app/notices.svelte.ts';
  import { problemWith } from '../../app/procedures/mentions.ts';
  import { proceduresOf } from '../../app/procedures/procedures.svelte.ts';
  import { screenHref } from '../../app/router.svelte.ts';
  import { getApp } from '../../ui/common/context.ts';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import ScreenHeader from '../../ui/common/ScreenHeader.svelte';
  import ProcedureEditor from './ProcedureEditor.svelte';

  const { workspace } = getApp();
  const { workbench } = workspace;
  const procedures = proceduresOf(workspace);
  const open = $derived(procedures.find(workbench.itemId));

  void workspace.attempt('read the procedures', () => procedures.settle());
</script>

{#if procedures.all.length > 0}
  <div class={['screen', { 'has-open': workbench.itemId }]}>
    <nav aria-label="Procedures">
      <ScreenHeader title="Procedures">
        <button class="button" aria-label="New procedure" onclick={() => procedures.create()}>
          <Plus size={15} />New
        </button>
      </ScreenHeader>
      <div class="rows">
        {#each procedures.all as procedure (procedure.id)}
          {const mentions = $derived(procedures.mentionsOf(procedure))}
          {const lacking = $derived(mentions.filter((mention) => problemWith(mention)).length)}
          <a href={screenHref('procedures', procedure.id)} aria-current={procedure === open && 'page'}>
            <span class="truncate">{procedures.nameOf(procedure)}</span>
            {#if lacking > 0}<span class="pill caution">Lacks {countOf(lacking, 'tool')}</span>{/if}
            <span class="hint truncate">{mentions.map(({ name }) => name).join(', ') || 'No tools'}</span>
          </a>
        {/each}
      </div>
    </nav>
    <section aria-label="Procedure">
      {#if open}
        {#key open.id}<ProcedureEditor procedure={open} />{/key}
      {:else if workbench.itemId}
        <EmptyState title="This procedure is not in this browser" text="It may have been deleted.">
          <a href={screenHref('procedures')}>See all procedures</a>
        </EmptyState>
      {:else}
        <EmptyState title="No procedure is open" text="Pick one to edit it or to try it." />
      {/if}
    </section>
  </div>
{:else if procedures.isLoaded}
  <ScreenHeader title="Procedures" />
  <EmptyState
    title="No procedures yet"
    text="A procedure tells a model how to do a job. Each /use @tool in it gives the model that published tool."
  >
    <button class="button primary" onclick={() => procedures.create()}>New procedure</button>
  </EmptyState>
{/if}

<style>
  .screen {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / clamp(14rem, 20vw, 20rem) minmax(0, 1fr);
    min-height: 0;
  }

  nav,
  section {
    display: flex;
    flex-direction: column;
  }

  nav {
    border-right: 1px solid var(--line);
  }

  .rows {
    overflow: auto;
  }

  .rows a {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    padding: 0.4rem 0.5rem 0.4rem var(--gutter);
    border-bottom: 1px solid var(--line);
    outline-offset: -2px;
    color: inherit;
    text-decoration: none;

    &:hover,
    &[aria-current='page'] {
      background: var(--surface-hover);
    }

    & .hint {
      grid-column: 1 / -1;
    }
  }

  @media (width < 1000px) {
    .screen {
      grid-template-columns: minmax(0, 1fr);
    }

    nav {
      border: 0;
    }

    .has-open nav,
    .screen:not(.has-open) section {
      display: none;
    }
  }
</style>
