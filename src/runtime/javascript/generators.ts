type AnyGenerator = Generator | AsyncGenerator;

export function isGenerator(value: unknown): value is AnyGenerator {
  return Object.prototype.toString.call(value).endsWith('Generator]');
}

/** From a generator, the last value that it yields. Any other value is its own result. */
export async function lastYielded(value: unknown): Promise<unknown> {
  if (!isGenerator(value)) return value;
  let last: unknown;
  for await (last of value);
  return last;
}

/** For a generator that top-level code may use up. Gives the way to its last value all the same. */
export function keepingLastYield(generator: AnyGenerator): () => Promise<unknown> {
  const next = generator.next.bind(generator) as (
    sent: unknown,
  ) => IteratorResult<unknown> | Promise<IteratorResult<unknown>>;
  let last: unknown;
  function note(step: IteratorResult<unknown>): IteratorResult<unknown> {
    if (!step.done) last = step.value;
    return step;
  }
  Object.assign(generator, {
    next(sent: unknown) {
      const step = next(sent);
      return step instanceof Promise ? step.then(note) : note(step);
    },
  });
  return () => lastYielded(generator).then(() => last);
}
