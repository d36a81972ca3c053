export type Path = (string | number)[];

/** A path as code would write it: `items[0].id`, or `headers["content-type"]`. */
export function formatPath(path: Path): string {
  const steps = path.map((step, index) => {
    if (typeof step === 'number') return `[${step}]`;
    if (index === 0 && step !== '') return step;
    return /^[A-Za-z_$][\w$]*$/.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`;
  });
  return steps.join('');
}
