export type ValuePath = (string | number)[];

/** The path of a value in a result, as a named output holds it: `tool.output.items[0].id`. */
export function outputPath(path: ValuePath): string {
  const steps = path.map((step) =>
    typeof step === 'string' && /^[A-Za-z_$][\w$]*$/.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`,
  );
  return `tool.output${steps.join('')}`;
}
