const briefly = { limits: { timeoutMs: 1000 } };
const small = { limits: { memoryMb: 64 } };

export const limits = {
  'an endless loop is stopped, and keeps its logs': {
    js: 'console.log("in"); for (;;) try { for (;;); } catch {}',
    py: 'print("in")\nwhile True:\n    try:\n        while True: pass\n    except BaseException: pass',
    tool: briefly,
    fails: { kind: 'timeout', message: /1000 ms/ },
    logs: ['in'],
  },
  'an endless loop that logs keeps the first megabyte': {
    js: 'for (;;) console.log("x".repeat(2 ** 18))',
    py: 'while True: print("x" * (2 ** 18 - 1) + "x\\n", end="")',
    tool: { limits: { timeoutMs: 3000 } },
    fails: { kind: 'timeout' },
    warns: /logs passed the limit/,
    check: (run, expect) =>
      expect(run.logs.map(({ message }) => message.length)).toEqual(Array(4).fill(2 ** 18)),
  },
  'logs past 10,000 lines are dropped': {
    js: 'for (let n = 0; n < 10500; n++) console.log(n); return 1',
    py: 'for n in range(10500): print(n)\nreturn 1',
    gives: 1,
    warns: /10,000 lines/,
    check: (run, expect) => expect([run.logs.length, run.logs.at(-1).message]).toEqual([10_000, '9999']),
  },
  'the memory limit holds against large blocks': {
    js: 'console.log("in"); return new Uint8Array(1e8).length',
    py: 'print("in")\nreturn len(bytearray(10 ** 8))',
    tool: small,
    fails: { kind: 'memory', message: /64 MB/ },
    logs: ['in'],
  },
  'the memory limit holds against small objects': {
    js: 'let list = null; for (;;) list = { list }',
    py: 'rows = []\nwhile True:\n    rows.append([len(rows)])',
    tool: small,
    fails: { kind: 'memory' },
  },
  'the memory limit holds against many blocks': {
    js: 'const kept = [];\nwhile (kept.length < 100) kept.push(new Uint8Array(1e7).fill(1));\nfor (;;);',
    tool: small,
    fails: { kind: 'memory' },
  },
  'a pool may have many threads': {
    py: 'import concurrent.futures, time\nwith concurrent.futures.ThreadPoolExecutor(40) as pool:\n    return len(list(pool.map(time.sleep, [0.02] * 40)))',
    gives: 40,
  },
  'what fits under the memory limit runs': {
    js: 'return new Uint8Array(1e8).length',
    py: 'return len(bytearray(10 ** 8))',
    gives: 1e8,
  },
  'the least memory limit leaves room to run': {
    js: 'return 1',
    py: 'return 1',
    tool: { limits: { memoryMb: 32 } },
    gives: 1,
  },
  "Python's files count as memory, even when sparse": {
    py: 'with open("f", "wb") as f:\n    f.seek(10 ** 8)\n    f.write(b"x")',
    tool: small,
    fails: { kind: 'memory' },
  },
  'a deleted file gives its memory back': {
    py: 'import os\nfor _ in range(20):\n    with open("f", "wb") as f:\n        f.write(bytes(5_000_000))\n    os.remove("f")\nreturn 1',
    tool: small,
    gives: 1,
  },
  'recursion 1,000 deep works': {
    js: 'const down = (n) => (n ? 1 + down(n - 1) : 0); return down(1000)',
    py: 'def down(n):\n    return 1 + down(n - 1) if n else 0\nreturn down(1000)',
    gives: 1000,
  },
  'endless recursion is an exception': {
    js: 'console.log("in");\nfunction main() { return 1 + main() }',
    py: 'print("in")\ndef main(): return 1 + main()',
    fails: { kind: 'exception', message: /recursion/i, line: 2 },
    logs: ['in'],
  },
  "recursion that ends the browser's stack is an exception": {
    js: 'console.log("in"); return JSON.parse("[".repeat(1e6))',
    py: 'import json\nprint("in")\nreturn json.loads("[" * 10 ** 6)',
    fails: { kind: 'exception', message: /recursion|stack/i },
    logs: ['in'],
  },
  'a crash of the interpreter is reported': {
    py: 'import os\nprint("in")\nos.abort()',
    fails: { kind: 'exception', message: /crashed/ },
    logs: ['in'],
  },
  'an exit inside a task ends the run': {
    py: 'import asyncio\nasync def leave():\n    sys.exit(2)\nawait asyncio.create_task(leave())',
    fails: { kind: 'exception' },
  },
  'a promise that nothing can settle is reported': {
    js: 'await new Promise(() => {})',
    fails: { kind: 'exception', message: /promise/ },
  },
  'work left behind does not hold up the result': {
    js: 'setInterval(() => console.log("late"), 500); (async () => { for (;;) await 0 })(); return 1',
    py: 'import asyncio\nasyncio.ensure_future(asyncio.sleep(999))\nreturn 1',
    gives: 1,
    logs: [],
  },
  'a slow pattern is stopped': {
    js: 'return 1',
    inputs: { text: { type: 'string', pattern: '^(x+x+)+\\1y$' } },
    args: { text: 'x'.repeat(80) },
    tool: briefly,
    fails: { kind: 'timeout', message: /pattern/ },
  },
  'a time limit past 180 s is refused': {
    js: 'return 1',
    tool: { limits: { timeoutMs: 180_001 } },
    fails: { kind: 'unavailable', message: /180000 ms/ },
  },
  'source past 1 MB is refused': {
    js: `//${'é'.repeat(2 ** 19)}`,
    fails: { kind: 'unavailable', message: /1 MB/ },
  },
};
