import { text } from 'node:stream/consumers';
import { takeTurn } from '../../src/agent/turn.ts';
import { serveOnLoopback } from './api.ts';
import { js } from './tools.ts';

const TWICE = js('', { n: 'integer' }, { name: 'twice' });

export const events = (...chunks) => chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('');
export const refusal = (status, error) => ({ status, body: JSON.stringify({ error }) });

/** A Chat Completions stream. `ending` is the rest of its last choice. */
export function chatStream(deltas, ending = { finish_reason: 'stop' }) {
  const choices = [...deltas.map((delta) => ({ delta })), { delta: {}, ...ending }];
  return `${events(...choices.map((choice) => ({ choices: [choice] })))}data: [DONE]\n\n`;
}

/** A Messages stream. Each block is its start and then its deltas. */
export function anthropicStream(blocks, stopReason = 'end_turn') {
  return events(
    { type: 'message_start', message: { id: 'm', usage: { input_tokens: 1 } } },
    ...blocks.flatMap(([start, ...deltas], index) => [
      { type: 'content_block_start', index, content_block: start },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: stopReason }, usage: { output_tokens: 1 } },
    { type: 'message_stop' },
  );
}

/**
 * A model on loopback whose bytes the test writes, for what aimock cannot be made to send. A reply is a body,
 * `{ status, body }`, or a function that gives one from the request's body. The last reply repeats. `pages` are
 * the JSON at other paths.
 */
export async function serveRawModel(pages = {}) {
  let replies = [];
  const requests = [];
  const server = await serveOnLoopback(async (incoming, response) => {
    const { method, url: path, headers } = incoming;
    if (method === 'GET' || path in pages)
      return response.writeHead(pages[path] ? 200 : 404).end(JSON.stringify(pages[path]));
    const body = JSON.parse(await text(incoming));
    const scripted = replies[requests.push({ path, headers, body }) - 1] ?? replies.at(-1);
    const reply = typeof scripted === 'function' ? scripted(body) : scripted;
    response.writeHead(reply.status ?? 200).end(reply.body ?? reply);
  });

  const baseUrl = `${server.origin}/v1`;

  /** Takes a turn. Its `made` are the arguments of the calls that reached a tool. */
  async function turn(provider, scripted, more = {}) {
    replies = scripted;
    requests.length = 0;
    const made = [];
    const taken = await takeTurn({
      model: { provider, name: 'scripted', baseUrl },
      prompt: 'Go.',
      tools: [TWICE],
      async makeCall({ argumentsText }) {
        made.push(argumentsText);
        return { ok: true, forModel: 'four' };
      },
      ...more,
    });
    return { ...taken, made };
  }

  return { baseUrl, requests, turn, close: server.close };
}
