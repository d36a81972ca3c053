import type { Output, Tool } from './types.ts';

/** A row that was added and never filled in. It routes nothing. */
function isBlank({ name, path = '', route = 'agent' }: Output): boolean {
  return name === '' && route === 'agent' && /^(tool\.output\.?)?$/.test(path.trim());
}

/** Why the output at `index` cannot be routed, if it cannot. */
export function outputProblem(
  { name: toolName, outputs = [], outputInArtifacts }: Tool,
  index: number,
): string | undefined {
  const output = outputs[index];
  if (!output || isBlank(output)) return undefined;
  const { name, route = 'agent' } = output;
  if (name.trim() === '') return `Output ${index + 1} needs a name.`;
  if (outputs.findIndex((other) => other.name === name) < index) return `Two outputs are named ${name}.`;
  return outputInArtifacts && route !== 'agent' && name === toolName
    ? `The complete output already goes to the artifacts as ${name}. Give output ${index + 1} another name.`
    : undefined;
}

/** With any of these, a run would send the model what is not meant for it, or lose a value. */
export function outputProblems(tool: Tool): string[] {
  return [...new Set((tool.outputs ?? []).flatMap((_output, index) => outputProblem(tool, index) ?? []))];
}
