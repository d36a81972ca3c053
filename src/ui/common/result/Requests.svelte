<script lang="ts">
  import type { RecordedResponse, RequestFailure, RequestRecord } from '../../../tool/types.ts';
  import { formatDuration } from '../format.ts';
  import JsonTree from './JsonTree.svelte';

  const FAILURES: Record<RequestFailure, string> = {
    refused: 'Not allowed',
    unreachable: 'No response',
    redirect: 'Redirected',
    'not-recorded': 'No response recorded',
    'too-large': 'Too large',
    invalid: 'Invalid',
  };

  /** `replies` are those of the requests that got one, in order. */
  const { requests, replies = [] }: { requests: RequestRecord[]; replies?: RecordedResponse[] } = $props();
  const answered = $derived(requests.filter(({ status }) => status !== undefined));
  let opened = $state.raw<RequestRecord>();
</script>

<ol aria-label="Requests">
  {#each requests as request (request)}
    {const { method, url, status, failure, durationMs, isRecorded } = $derived(request)}
    {const reply = $derived(replies[answered.indexOf(request)])}
    <li>
      <div class="facts">
        <span class={['pill', status && status < 400 ? 'good' : 'caution']}>
          {status ?? (failure ? FAILURES[failure] : 'Not finished')}
        </span>
        <span class="hint">
          {isRecorded ? 'recorded response' : durationMs === undefined ? '' : formatDuration(durationMs)}
        </span>
        {#if reply}
          <button
            class="button quiet small"
            aria-expanded={opened === request}
            onclick={() => (opened = opened === request ? undefined : request)}
          >
            Response
          </button>
        {/if}
      </div>
      <p class="code">{method} {url.slice(0, 2000)}</p>
      {#if reply && opened === request}
        <JsonTree name="headers" value={reply.headers ?? {}} />
        <JsonTree
          name={reply.bodyBase64 ? 'body, in base64' : 'body'}
          value={reply.body ?? reply.bodyBase64 ?? ''}
        />
      {/if}
    </li>
  {/each}
</ol>

<style>
  ol {
    margin: 0;
    padding: 0;
    list-style: none;
  }

  li {
    padding: 0.5rem var(--gutter);
    border-bottom: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  .facts {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    margin-bottom: 0.25rem;
  }

  button {
    margin-left: auto;
  }
</style>
