<script lang="ts">
  import { imageUrlOf } from '../../../tool/image.ts';
  import type { RecordedResponse, RequestDetails, RequestRecord } from '../../../tool/types.ts';
  import { formatBytes } from '../format.ts';
  import HttpMessage from './HttpMessage.svelte';

  /** A trace that was too large may lack the request's details, the reply, or both. */
  const { request, reply }: { request: RequestRecord; reply: RecordedResponse | undefined } = $props();
  const { details, status } = $derived(request);
  const headers = $derived(
    details?.responseHeaders ?? (reply?.headers as RequestDetails['headers'] | undefined) ?? {},
  );
  const image = $derived(
    reply?.bodyBase64 &&
      imageUrlOf(`data:${headers['content-type']?.split(';')[0]};base64,${reply.bodyBase64}`),
  );

  const requestNote = $derived.by(() => {
    if (!details) return 'Its headers and body were not recorded.';
    const size = formatBytes(details.bodySize);
    if (details.bodySize === 0) return 'No body.';
    if (details.body === undefined) return `${size} of binary data.`;
    return details.isClipped ? `Only the start of its ${size} is shown.` : undefined;
  });

  const responseNote = $derived.by(() => {
    if (status === undefined) return details?.error ?? 'The request was aborted, or the run ended first.';
    if (!reply) return 'Its body was too large to record.';
    if (reply.bodyBase64) return `${formatBytes(sizeOf(reply.bodyBase64))} of binary data.`;
    return reply.body === undefined ? 'No body.' : undefined;
  });

  function sizeOf(base64: string): number {
    const padding = base64.endsWith('==') ? 2 : Number(base64.endsWith('='));
    return (base64.length / 4) * 3 - padding;
  }
</script>

<div>
  <HttpMessage title="Request" headers={details?.headers} body={details?.body} note={requestNote} />
  <HttpMessage title="Response" {headers} body={reply?.body} note={responseNote}>
    {#if image}<img src={image} alt="The response's body" />{/if}
  </HttpMessage>
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 0.75rem 1rem;
    margin: 0.625rem 0 0.25rem;
  }

  img {
    max-width: 100%;
    max-height: 12rem;
  }
</style>
