<script lang="ts">
  import type { OpenTool } from '../../../app/open-tool/open-tool.svelte.ts';
  import { outputProblem } from '../../../tool/output-problems.ts';
  import type { Output } from '../../../tool/types.ts';
  import Checkbox from '../../../ui/common/Checkbox.svelte';
  import ItemList from '../../../ui/common/ItemList.svelte';
  import Lazy from '../../../ui/common/Lazy.svelte';
  import Section from '../../../ui/common/Section.svelte';
  import SelectField from '../../../ui/common/SelectField.svelte';
  import TextField from '../../../ui/common/TextField.svelte';

  const TYPES: Record<string, string> = Object.fromEntries(
    ['object', 'string', 'number', 'integer', 'boolean', 'array'].map((type) => [type, type]),
  );
  const ROUTES = { agent: 'Model', artifacts: 'Artifacts', both: 'Both' };
  const BLANK: Output = { name: '', type: 'string', path: 'tool.output.', route: 'agent' };

  const { tool }: { tool: OpenTool } = $props();
  const { saved, declarations } = $derived(tool);
  const { outputs = [], outputInArtifacts = false, outputSchema = {} } = $derived(saved.tool);
  const isAi = $derived(saved.tool.language === 'instruction');
  const hidden = $derived(Object.keys(outputSchema).filter((keyword) => keyword !== 'type'));
</script>

{#snippet filing()}
  <Checkbox
    checked={outputInArtifacts}
    onchange={(isOn) => saved.edit({ outputInArtifacts: isOn || undefined })}
  >
    Also send it to the artifacts
  </Checkbox>
{/snippet}

<div class="sheet">
  {#if isAi}
    <Lazy module={import('./AnswerOutputs.svelte')} props={{ tool, children: filing }} what="The outputs" />
  {:else}
    <Section title="Complete output" hint="A result of another type still goes through, with a warning.">
      <div class="controls">
        <SelectField
          label="Return type"
          value={declarations.returnType}
          options={{ ...TYPES, '': 'any' }}
          onchange={(type) => (declarations.returnType = type)}
        />
        {@render filing()}
      </div>
      {#if hidden.length > 0}
        <p class="hint">
          Also in the output schema, and kept until you change the type: {hidden.join(', ')}
        </p>
      {/if}
    </Section>
  {/if}

  <Section
    title={isAi ? 'Routing' : 'Named outputs'}
    hint="Without named outputs, the model gets the complete output. With them, it gets only those that are sent to it. Click a value in a result to add one."
  >
    <ItemList
      noun={isAi ? 'route' : 'output'}
      items={outputs}
      blank={BLANK}
      onchange={(changed) => declarations.setList('outputs', changed)}
    >
      {#snippet fields({ name, type = 'any', path = '', route = 'agent' }, change, index)}
        <TextField
          label="Name"
          value={name}
          problem={outputProblem(saved.tool, index)}
          oninput={(name) => change({ name })}
        />
        <SelectField
          label="Type"
          value={type}
          options={{ ...TYPES, any: 'any' }}
          onchange={(type) => change({ type })}
        />
        <SelectField label="Send to" value={route} options={ROUTES} onchange={(route) => change({ route })} />
        <TextField
          label="Path"
          isWide
          placeholder="tool.output.items[0].id"
          value={path}
          oninput={(path) => change({ path })}
        />
      {/snippet}
    </ItemList>
  </Section>
</div>
