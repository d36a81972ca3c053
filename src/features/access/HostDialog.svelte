<script lang="ts">
  import type { HostQuestion } from '../../app/run/host-gate.svelte.ts';
  import Dialog from '../../ui/common/Dialog.svelte';

  const { question }: { question: HostQuestion } = $props();
  let followsRedirects = $state(false);
</script>

<Dialog
  title="Let {question.toolName} reach {question.host}?"
  width="28rem"
  cancelLabel="Deny"
  onclose={() => question.answer('refused')}
>
  {#if question.nameOnServer === undefined}
    <!-- An MCP client's call may bring this up while the person types, and a space must not tick the box. -->
    <!-- svelte-ignore a11y_autofocus -->
    <p tabindex="-1" autofocus>
      The tool can then send this host whatever it sees, secrets included. Requests carry none of your
      cookies.
      {#if question.isFromOutside}This is an imported tool, so read its code first.{/if}
    </p>
    <label class="checkbox">
      <input type="checkbox" bind:checked={followsRedirects} />Follow its redirects, which may lead to any
      host
    </label>
  {:else}
    <p>
      It calls <code>{question.nameOnServer}</code> on this MCP server, with your sign-in if you have one there.
    </p>
  {/if}
  <p class="hint">
    {#if question.caller}This call comes from {question.caller}.{/if}
    The tool's time limit is paused while you decide.
    {#if question.isRemembered}You can revoke this on its Access tab.{/if}
  </p>
  {#snippet actions()}
    <button
      class="button primary"
      onclick={() => question.answer(followsRedirects ? 'granted-with-redirects' : 'granted')}
    >
      Allow
    </button>
  {/snippet}
</Dialog>

<style>
  p {
    outline: none;
  }
</style>
