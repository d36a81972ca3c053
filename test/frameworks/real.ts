// What the real frameworks give, from the folder in which .ci/frameworks has installed them.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { execFile, execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const cwd = fileURLToPath(new URL('../../.cache/frameworks/', import.meta.url));
// Neither looks for updates nor sends traces.
const env = { FASTMCP_CHECK_FOR_UPDATES: 'off', OPENAI_AGENTS_DISABLE_TRACING: '1' };
const commandFor = (file) => (file.endsWith('.py') ? `${cwd}venv/bin/python` : process.execPath);

/** Starts the file as a server, as a client would. `callsFor` is given the names of its tools. */
export async function askServer(file, callsFor) {
  const client = new Client({ name: 'comparison', version: '1.0.0' });
  await client.connect(
    new StdioClientTransport({ command: commandFor(file), args: [file], cwd, env, stderr: 'ignore' }),
  );
  try {
    const { tools } = await client.listTools();
    const outcomes = [];
    for (const [name, values] of callsFor(tools.map(({ name }) => name)))
      outcomes.push(outcomeOf(await client.callTool({ name, arguments: values }).catch(asResult)));
    return { definitions: tools.map((tool) => ({ ...tool, parameters: tool.inputSchema })), outcomes };
  } finally {
    await client.close();
  }
}

/** An error without its cause is compared by its text, so that the page must hide the cause too. */
const MASKED = /^Error (executing|calling) tool \S+$/;
const asResult = ({ message }) => ({ isError: true, content: [{ text: message }] });

function outcomeOf({ isError, content }) {
  const text = content.map((block) => block.text).join('\n');
  if (!isError || MASKED.test(text)) return { sent: text };
  return /validation errors? for (call\[|\w+Arguments)|Input validation error/.test(text)
    ? 'refused'
    : 'failed';
}

export async function printedByPython(script) {
  return (await promisify(execFile)(commandFor('.py'), ['-c', script], { cwd, env })).stdout;
}

export function askLibrary(file, callsFor) {
  const script = file.endsWith('.py') ? 'call_tools.py' : 'call-tools.js';
  const ask = (calls) =>
    JSON.parse(
      execFileSync(commandFor(file), [script, file], {
        cwd,
        env,
        input: JSON.stringify(calls),
        stdio: 'pipe',
      }),
    );
  return ask(callsFor(ask([]).definitions.map(({ name }) => name)));
}
