<script lang="ts">
  import type { ConnectionResult } from '../../agent/connection-test.ts';
  import Banner from '../../ui/common/Banner.svelte';
  import type { ConnectionTest } from './model-form.svelte.ts';

  const HEADLINES: Record<ConnectionResult['kind'], string> = {
    ready: 'Connected',
    setup: 'Not set up',
    key: 'Wrong or missing API key',
    cors: 'Blocked by CORS',
    unreachable: 'Not reachable',
    'rate-limit': 'Rate limit',
    quota: 'No credit or quota',
    'not-found': 'Not found',
    'no-tools': 'No tool calls',
    cut: 'Connection lost',
    refused: 'Refused',
    moderation: 'Blocked by a content filter',
    server: 'Server error',
  };
  const TONES: Partial<Record<ConnectionResult['kind'], 'info' | 'warning'>> = {
    ready: 'info',
    'rate-limit': 'warning',
    'no-tools': 'warning',
  };

  const { test }: { test: ConnectionTest } = $props();
</script>

{#if test.value}
  {const { kind, message } = $derived(test.value)}
  <Banner tone={TONES[kind] ?? 'danger'} text="{HEADLINES[kind]}. {message}" />
{:else if test.error}
  <Banner tone="danger" text={test.error} />
{:else if test.isRunning}
  <p class="hint after-a-moment" role="status">Waiting for the model. A local one may have to load first.</p>
{/if}
