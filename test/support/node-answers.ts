import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from './fixtures.ts';
import { js } from './tools.ts';

/** In scope for each expression. `tried` gives a value, or the name and code of what was thrown. */
const PRELUDE = `const tried = async (work) => {
  try { return await work() } catch (error) { return { threw: error.name, code: error.code } }
};
const each = (list, work) => Promise.all(list.map((item) => tried(() => work(item))));
const hex = (data) => Buffer.from(data).toString('hex');
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));`;

/** Each line of the text is one expression, unless it is indented and so goes on from the line before. */
const expressionsIn = (text) => text.trim().split(/\n+(?=\S)/);

/** Runs a script in a Node process that has the tools' zone and locale, and gives what it printed. */
export async function printedByNode(script) {
  const env = { TZ: 'UTC', LC_ALL: 'en_US.UTF-8' };
  const running = promisify(execFile)(process.execPath, ['--input-type=commonjs'], {
    env,
    maxBuffer: 2 ** 26,
  });
  running.child.stdin.end(script);
  return (await running).stdout;
}

/** Expects each expression to give in a tool, on a clean run of its own, what it gives in Node. */
export async function expectLikeNode(run, text, options = {}) {
  const expressions = expressionsIn(text);
  const answers = expressions.map((expression) => `JSON.stringify(await (${expression}))`);
  const script = `${PRELUDE}\n(async () => console.log(JSON.stringify([${answers.join()}])))()`;
  const expected = JSON.parse(await printedByNode(script));
  for (const [index, answer] of answers.entries()) {
    const { output, error } = await run(js(`${PRELUDE}\nreturn ${answer}`), {}, options);
    expect.soft(error ?? JSON.parse(output), expressions[index]).toEqual(JSON.parse(expected[index]));
  }
}
