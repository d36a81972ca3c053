<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import type { Dialog as Request, TypedServer } from '../../app/dialogs.ts';
  import { causeOf, countOf } from '../../app/notices.svelte.ts';
  import { hasHidden } from '../../tool/hidden-characters.ts';
  import { hostOf } from '../../tool/server.ts';
  import type { Server } from '../../tool/types.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import { getApp } from '../../ui/common/context.ts';
  import Dialog from '../../ui/common/Dialog.svelte';
  import { applyReview, type Review } from './apply.ts';
  import { keyOf, type Change } from './changes.ts';
  import ConnectForm from './ConnectForm.svelte';
  import { Connector } from './connector.svelte.ts';
  import ReviewList from './ReviewList.svelte';

  const {
    server: known,
    isRefresh = false,
    typed,
  }: { server?: Server; isRefresh?: boolean; typed?: TypedServer } = $props();
  const { workspace } = getApp();
  const connector = untrack(() => new Connector(workspace, known));
  const { form, task } = connector;
  untrack(() => Object.assign(form, typed));
  const review = $derived(task.value);
  const checked = $derived(new SvelteSet(review && checkedAtFirst(review)));
  const isFirstTime = $derived(review?.changes.every(({ kind }) => kind === 'new'));
  const hasMoved = $derived(review && keyOf(review.server) !== keyOf(review.formerServer));
  const formId = $props.id();
  /** Of a config with several servers, those that have been added. */
  const addedLabels = new SvelteSet<string | undefined>();
  let isSaving = $state(false);
  let saveError = $state<string>();

  onMount(() => {
    void workspace.attempt('read the tools', () => connector.open(isRefresh));
    return () => task.clear();
  });

  /** A tool that the person left out or archived stays so, and so does one that hides something. */
  function checkedAtFirst({ changes }: Review): Change[] {
    const hasSome = changes.some(({ stored }) => stored);
    return changes.filter(
      ({ kind, listed, stored }) =>
        kind !== 'same' && !stored?.isArchived && !hasHidden(listed) && (stored ?? !hasSome),
    );
  }

  function asItStands(): Request {
    const { text, headers, chosenLabel } = form;
    return { kind: 'connect', server: known, typed: { text, headers, chosenLabel } };
  }

  async function save(reviewed: Review): Promise<void> {
    const chosen = [...checked];
    isSaving = true;
    saveError = undefined;
    try {
      const [first, ...others] = await applyReview(workspace, reviewed, chosen);
      const host = hostOf(reviewed.server);
      workspace.notices.tell(
        first && isFirstTime
          ? `Added ${countOf(others.length + 1, 'tool')} from ${host}.`
          : `Updated the tools of ${host}.`,
      );
      addedLabels.add(form.chosen?.label);
      const next = form.stdioName === undefined && form.choices.find(({ label }) => !addedLabels.has(label));
      if (next) {
        form.chosenLabel = next.label;
        form.headers = [];
        return connector.reset();
      }
      workspace.dialog = undefined;
      if (first && workspace.workbench.screen !== 'project') {
        workspace.library.showAll();
        await workspace.workbench.open(first.id);
      }
    } catch (error) {
      saveError = `Could not save the tools. ${causeOf(error)}`;
    } finally {
      isSaving = false;
    }
  }
</script>

<Dialog
  title={known ? `${isRefresh ? 'Refresh' : 'Edit'} ${hostOf(known)}` : 'Connect an MCP server'}
  width={review ? '52rem' : '36rem'}
  cancelLabel={addedLabels.size > 0 ? 'Done' : 'Cancel'}
>
  {#if review}
    <ReviewList {review} {checked} />
    {#if saveError}<Banner tone="danger" text={saveError} />{/if}
  {:else}
    <ConnectForm {connector} id={formId} {addedLabels} isNew={!known} {asItStands} />
  {/if}

  {#snippet actions()}
    {#if review}
      <button class="button" disabled={isSaving} onclick={() => connector.reset()}>Back</button>
      <button
        class="button primary"
        disabled={isSaving || (isFirstTime && checked.size === 0)}
        onclick={() => save(review)}
      >
        {#if isFirstTime}
          Add {countOf(checked.size, 'tool')}
        {:else if checked.size > 0}
          Apply {countOf(checked.size, 'change')}
        {:else}
          {hasMoved ? 'Save' : 'Done'}
        {/if}
      </button>
    {:else}
      <button
        class="button primary"
        form={formId}
        disabled={!form.server || !!form.problem}
        aria-disabled={task.isRunning || undefined}
      >
        Connect
      </button>
    {/if}
  {/snippet}
</Dialog>
