<script lang="ts">
  import Banner from '../common/Banner.svelte';
  import CommandButton from '../common/CommandButton.svelte';
  import { getApp } from '../context.ts';

  const app = getApp();
  const { health, workbench } = app.workspace;
  const failures = $derived(
    workbench.opened.flatMap(({ saved }) =>
      saved.state.status === 'failed' ? [{ saved, cause: saved.state.cause }] : [],
    ),
  );
</script>

{#if health.problem}
  <Banner tone="warning" text={health.problem}>
    <CommandButton command={app.commands.rescue} class="small" />
    {#if !health.isInMemory}<button class="button small" onclick={() => location.reload()}>
        Reload
      </button>{/if}
  </Banner>
{:else if failures[0]}
  {const names = $derived(failures.map(({ saved }) => saved.tool.name).join(', '))}
  <Banner
    tone="danger"
    text="Your edits to {names} are not saved. {failures[0]
      .cause} Download your work, then make room and try again."
  >
    <CommandButton command={app.commands.rescue} class="small" />
    <button class="button small" onclick={() => Promise.all(failures.map(({ saved }) => saved.save()))}>
      Try again
    </button>
  </Banner>
{/if}
