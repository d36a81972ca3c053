<script lang="ts">
  import Moon from '@lucide/svelte/icons/moon';
  import Sun from '@lucide/svelte/icons/sun';
  import SunMoon from '@lucide/svelte/icons/sun-moon';
  import Menu from '../common/Menu.svelte';
  import { THEMES, Theme } from './theme.svelte.ts';

  const LOOKS = {
    system: { label: 'Same as the system', Icon: SunMoon },
    light: { label: 'Light', Icon: Sun },
    dark: { label: 'Dark', Icon: Moon },
  };

  const theme = new Theme();
  const choices = THEMES.map((name) => ({
    label: LOOKS[name].label,
    isEnabled: true,
    run: () => theme.choose(name),
  }));
  const { label, Icon } = $derived(LOOKS[theme.name]);
</script>

<Menu label="Theme: {label}" class="quiet icon" groups={[choices]}><Icon size={16} /></Menu>
