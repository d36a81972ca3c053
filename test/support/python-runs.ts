import { py } from './tools.ts';

/** Each leaves marks in its own way. `n` is the number of the run. */
const KINDS = {
  plain: 'return n',
  marks: `builtins.mark = csv.mark = os.environ["MARK"] = "x"
    sys.modules["mark"] = sys
    sys.stdout = None
    sys.setrecursionlimit(500)
    return n`,
  raises: 'raise ValueError(n)',
  exits: 'sys.exit(n)',
  gathers: 'return sum(await asyncio.gather(asyncio.sleep(0, n), asyncio.sleep(0.001, 0)))',
  blocks: 'time.sleep(0.001)\n    return asyncio.run(asyncio.sleep(0, n))',
  files: `os.makedirs("a/b")
    builtins.left_open = open("a/b/mark", "w")
    left_open.write("x" * 100_000)
    os.rename("a", "/tmp/a")
    os.chdir("/tmp/a")
    os.pipe()
    return n`,
  timers: `for delay in (0, 0.003, 60):
        asyncio.get_running_loop().call_later(delay, setattr, csv, "mark", 1)
    return n`,
  allocates: 'csv.mark = [[k] for k in range(20_000)], bytes(12_000_000)\n    return n',
  requests: 'return len(urllib.request.urlopen("https://api.test/").read()) * n',
  remembers: 'memory.set_content("notes", {"n": n})\n    return memory.get_content("notes")["n"]',
};

/** A restore cannot undo these, so each costs a worker. */
const COSTLY_KINDS = {
  abandons:
    'asyncio.ensure_future(asyncio.to_thread(time.sleep, 60))\n    await asyncio.sleep(0.005)\n    return n',
  overwrites: 'with open(LIBRARY, "r+b") as file:\n        file.write(b"XX")\n    return n',
  spins: 'while True: pass',
};

const SOURCE = `import asyncio, builtins, csv, os, time, urllib.request
LIBRARY = os.__file__.rpartition("/")[0]
with open(LIBRARY, "rb") as file:
    print([
        hasattr(builtins, "mark"), hasattr(csv, "mark"), "MARK" in os.environ, "mark" in sys.modules,
        sys.getrecursionlimit(), os.getcwd(), os.listdir(), os.listdir("/tmp"),
        file.fileno(), file.read(2), len(asyncio.all_tasks()), memory.get_content("notes"),
    ])
${Object.entries({ ...KINDS, ...COSTLY_KINDS })
  .map(([kind, code]) => `if kind == "${kind}":\n    ${code}`)
  .join('\n')}`;

export const CHEAP_KINDS = Object.keys(KINDS);

/** One tool that first logs all that an earlier run could have left, and then does what `kind` says. */
export const mixedTool = (timeoutMs) =>
  py(SOURCE, { kind: 'string', n: 'integer' }, { limits: { timeoutMs } });

/** Runs the tool once for each of `kinds`. Gives the distinct things that runs found, and the runs that went wrong. */
export function runMixed(page, tool, kinds) {
  return page.evaluate(
    async ([subject, list]) => {
      const options = { http: [{ url: 'https://api.test/', body: 'x' }] };
      const errors = { raises: 'exception', exits: 'exception', spins: 'timeout' };
      const found = new Set();
      const wrong = [];
      for (const [n, kind] of list.entries()) {
        const { output, error, logs } = await window.toolwright.run(subject, { kind, n }, options);
        found.add(logs.map(({ message }) => message).join('\n'));
        const isRight = kind in errors ? error?.kind === errors[kind] : output === n;
        if (!isRight || error?.message.includes('crashed')) wrong.push({ n, kind, output, error });
      }
      return { found: [...found], wrong };
    },
    [tool, kinds],
  );
}
