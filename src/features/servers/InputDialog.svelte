<script lang="ts">
  import type { InputAnswer, InputRequest } from '../../call/mcp/access.ts';
  import { validateArguments } from '../../sandbox/validator/client.ts';
  import { asObject } from '../../schema/json.ts';
  import type { JsonObject, Schema } from '../../schema/types.ts';
  import { defaultLimits } from '../../tool/limits.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import Dialog from '../../ui/common/Dialog.svelte';
  import ArgumentsForm from '../../ui/common/form/ArgumentsForm.svelte';

  const { request, onanswer }: { request: InputRequest; onanswer: (answer: InputAnswer) => void } = $props();
  const page = $derived(
    'url' in request && /^https?:\/\//i.test(request.url) && URL.canParse(request.url)
      ? new URL(request.url)
      : undefined,
  );
  let values = $state.raw<JsonObject>({});
  let problem = $state<string>();

  async function send(inputSchema: Schema): Promise<void> {
    const form = { formatVersion: 1, name: 'form', inputSchema } as const;
    const checked = await validateArguments(form, JSON.stringify(values), defaultLimits({}));
    if (checked.ok)
      onanswer({ action: 'accept', content: JSON.parse(checked.value.argumentsText) as JsonObject });
    else problem = checked.error.message;
  }

  /** Shift+Enter still breaks the line. */
  function sendOnEnter(event: KeyboardEvent, schema: Schema): void {
    const isInField = event.target instanceof Element && event.target.matches('input, textarea');
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing || !isInField) return;
    event.preventDefault();
    void send(schema);
  }
</script>

<Dialog title="{request.host} asks for input" width="34rem" onclose={() => onanswer({ action: 'cancel' })}>
  <p class="message">{request.message}</p>
  {#if 'schema' in request}
    {#if Object.keys(asObject(request.schema.properties)).length > 0}
      <div class="form" role="presentation" onkeydown={(event) => sendOnEnter(event, request.schema)}>
        <ArgumentsForm schema={request.schema} {values} onchange={(edited) => (values = edited)} />
      </div>
    {/if}
    {#if problem}<Banner tone="danger" text={problem} />{/if}
    <p class="hint">
      What you enter goes to the server, so give it no password. The tool's time limit is paused meanwhile.
    </p>
  {:else if page}
    <p>It wants you to open a page on <strong>{page.host}</strong>:</p>
    <p class="code message">{page.href}</p>
  {:else}
    <Banner tone="danger" text="It wants you to open something that is not an http or https URL." />
  {/if}
  {#snippet actions()}
    <button class="button" onclick={() => onanswer({ action: 'decline' })}>Decline</button>
    {#if 'schema' in request}
      <button class="button primary" onclick={() => send(request.schema)}>Send</button>
    {:else if page}
      <a
        class="button primary"
        href={page.href}
        target="_blank"
        rel="noreferrer"
        onclick={() => onanswer({ action: 'accept' })}
      >
        Open the page
      </a>
    {/if}
  {/snippet}
</Dialog>

<style>
  .message {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  .form {
    --gutter: 0;
  }

  a {
    text-decoration: none;
  }
</style>
