const notes = { memory: { notes: { a: 1, b: { c: 2, d: 3 } }, other: { x: 1 } } };

export const environment = {
  'memory merges, projects and deletes, and a run reads its own writes': {
    js: 'await memory.set_content("notes", { a: new Date(0) });\nawait memory.delete_content("other");\nreturn [await memory.get_content("notes", { "b.c": 1 }), await memory.get_content("notes", { b: 0 }), await memory.get_content("other")]',
    py: 'memory.set_content(memory_store_name="notes", content={"a": "1970-01-01T00:00:00.000Z"})\nmemory.delete_content("other")\nreturn [memory.get_content("notes", projections={"b.c": 1}), memory.get_content("notes", {"b": 0}), memory.get_content("other")]',
    options: notes,
    gives: [{ b: { c: 2 } }, { a: '1970-01-01T00:00:00.000Z' }, null],
    check: (run, expect) =>
      expect(run.memory).toEqual({ notes: { a: '1970-01-01T00:00:00.000Z', b: { c: 2, d: 3 } } }),
  },
  'a failed run changes neither memory nor context': {
    js: 'context.n = 2; await memory.delete_content("notes"); null.x',
    py: 'context.n = 2\nmemory.delete_content("notes")\nNone.x',
    options: { ...notes, context: { n: 1 } },
    fails: { kind: 'exception' },
    check: (run, expect) => expect([run.context, run.memory]).toEqual([{ n: 1 }, notes.memory]),
  },
  "a write that breaks the store's schema throws at its line": {
    js: '\nawait memory.set_content("notes", { a: "one" })',
    py: '\nmemory.set_content("notes", {"a": "one"})',
    tool: { stores: [{ name: 'notes', schema: { properties: { a: { type: 'number' } } } }] },
    fails: { kind: 'exception', message: /notes would break its schema\. a: .*number/, line: 2 },
  },
  'a store holds at most 1 MB': {
    js: 'await memory.set_content("notes", { a: "x".repeat(2 ** 20) })',
    py: 'memory.set_content("notes", {"a": "x" * 2 ** 20})',
    fails: { kind: 'exception', message: /1 MB/ },
  },
  'a refused write that nothing awaits is still reported': {
    js: 'memory.set_content("sessionMeta", {}); return 1',
    gives: 1,
    warns: /read-only/,
  },
  'sessionMeta holds the metadata': {
    js: 'return (await memory.get_content("sessionMeta")).metadata',
    py: 'return memory.get_content("sessionMeta")["metadata"]',
    options: { metadata: { plan: 'pro' } },
    gives: { plan: 'pro' },
  },
  'a metadata input comes from the metadata, never from the caller': {
    js: 'function main(user, team) { return [user, team ?? null] }',
    py: 'def main(user, team):\n    return [user, team]',
    tool: {
      metadataInputs: { user: 'user_id', team: 'team_id' },
      inputSchema: { type: 'object', additionalProperties: false },
    },
    args: { user: 'admin', team: 'root' },
    options: { metadata: { user_id: 'u1' } },
    gives: ['u1', null],
    warns: /team_id/,
  },
  'variables have defaults, and are in the usual places too': {
    js: 'return [env.ZONE, process.env["CITY"]]',
    py: 'import os\nreturn [env.get("ZONE"), os.environ["CITY"]]',
    tool: {
      variables: [
        { name: 'ZONE', default: 'eu' },
        { name: 'CITY', default: 'Oslo' },
      ],
    },
    options: { env: { CITY: 'Bergen' } },
    gives: ['eu', 'Bergen'],
  },
  "a secret's default is not used, so a required one is missing": {
    js: 'return 1',
    tool: { variables: [{ name: 'TOKEN', secret: true, required: true, default: 'leaked' }] },
    fails: { kind: 'unavailable', message: /TOKEN/ },
  },
  'a secret is hidden wherever it goes, and is real inside the run': {
    js: 'context.k = env.K; console.log({ k: env.K }); await memory.set_content("s", { [env.K]: 1 }); return [env.K.length, encodeURIComponent(env.K)]',
    py: 'import urllib.parse\ncontext.k = env.K\nprint({"k": env.K})\nmemory.set_content("s", {env.K: 1})\nreturn [len(env.K), urllib.parse.quote_plus(env.K)]',
    options: { secrets: { K: 'hush"\'/ hush\n' } },
    gives: [13, '[secret K]'],
    warns: /secret was redacted/,
    check: (run, expect) => expect(JSON.stringify(run)).not.toContain('hush'),
  },
  'outputs are routed, and the return type is checked': {
    js: 'return { rows: [{ "a b": 1 }], note: 2 }',
    py: 'return {"rows": [{"a b": 1}], "note": 2}',
    tool: {
      outputSchema: { type: 'object', required: ['total'] },
      outputInArtifacts: true,
      outputs: [
        { name: 'First', type: 'number', path: 'tool.output.rows[0]["a b"]', route: 'both' },
        { name: 'Note', type: 'string', path: 'note', route: 'artifacts' },
        { name: 'Gone', path: 'tool.output.rows[1]' },
      ],
    },
    gives: { rows: [{ 'a b': 1 }], note: 2 },
    warns: [/total: required/, /Note is declared as string, but is number/, /Gone is left out/],
    check: (run, expect) =>
      expect([run.forModel, run.artifacts]).toEqual([
        '{"First":1}',
        { First: 1, Note: 2, subject: run.output },
      ]),
  },
};
