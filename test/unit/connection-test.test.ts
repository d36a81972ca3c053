import { expect, onTestFinished, test } from 'vitest';
import { testConnection } from '../../src/agent/connection-test.ts';
import { serveOnLoopback } from '../support/api.ts';

const TALK = 'Let me see. '.repeat(100);
const CALL = { index: 0, id: 'a', function: { name: 'get_weather', arguments: '{"city": "Paris"}' } };

/** The stream stays open unless the last choice finishes it. */
async function verdictOn(...choices) {
  const server = await serveOnLoopback((_request, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const choice of choices) response.write(`data: ${JSON.stringify({ choices: [choice] })}\n\n`);
    if (choices.at(-1).finish_reason) response.end();
  });
  onTestFinished(() => server.close());
  const { kind } = await testConnection({ provider: 'openai-compatible', name: 'm', baseUrl: server.origin });
  return kind;
}

test('a model that talks on is not waited for', async () => {
  expect(await verdictOn({ delta: { content: TALK } })).toBe('no-tools');
});

test('a model may think at length before its call', async () => {
  const verdict = await verdictOn(
    { delta: { reasoning_content: TALK } },
    { delta: { content: `<think>${TALK}` } },
    { delta: { content: '</think>' } },
    { delta: { tool_calls: [CALL] }, finish_reason: 'tool_calls' },
  );
  expect(verdict).toBe('ready');
});
