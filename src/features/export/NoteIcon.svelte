<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';

  const KINDS = {
    accepted: { Icon: CircleCheck, color: 'var(--accent)' },
    change: { Icon: Info, color: 'var(--text-muted)' },
    loss: { Icon: TriangleAlert, color: 'var(--warning)' },
    refusal: { Icon: CircleX, color: 'var(--danger)' },
  };

  const { kind }: { kind: keyof typeof KINDS } = $props();
  const { Icon, color } = $derived(KINDS[kind]);
</script>

<Icon size={14} {color} />
