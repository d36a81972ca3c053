import { LLMock } from '@copilotkit/aimock';
import { request as forward } from 'node:http';
import { text } from 'node:stream/consumers';
import { serveOnLoopback } from './api.ts';

const PATHS = { openai: '/v1', anthropic: '/v1', gemini: '/v1beta', 'openai-compatible': '/v1' };
export const PROVIDERS = Object.keys(PATHS);

const asText = (value) => (typeof value === 'string' ? value : JSON.stringify(value));

function responseFor(reply, request, isGemini) {
  if (typeof reply === 'string') return { content: reply };
  if (Array.isArray(reply)) {
    const toolCalls = reply.map(([name, values]) => ({ name, arguments: asText(values) }));
    // aimock would give a finish reason that Gemini does not have.
    return { toolCalls, ...(isGemini && { finishReason: 'stop' }) };
  }
  if (reply.answer === undefined) return reply;
  // Anthropic's older models are asked for JSON through a tool.
  const tool = request.tools?.[0]?.function.name;
  return responseFor(tool ? [[tool, reply.answer]] : asText(reply.answer), request, isGemini);
}

/**
 * A scripted model on loopback that speaks all four providers' protocols: aimock, behind a server that keeps each
 * request as it was sent. The last reply repeats. A reply is one of:
 *
 * - text;
 * - a list of calls, each `[tool, arguments]`, where arguments that are text go as they are;
 * - `{ answer }`, for a request that wants JSON;
 * - any response of aimock's, such as `{ status: 429, error: { message }, retryAfter: 2 }` or `{ content, usage }`;
 * - `{ content, cutAfter }`, whose connection breaks after that many pieces;
 * - a function, perhaps async, that gives one of these from the request in Chat Completions form.
 */
export async function serveModel(...firstReplies) {
  let replies = firstReplies;
  let used = 0;
  /** `{ path, headers, body }` of each request for a reply. */
  const requests = [];
  const mock = await LLMock.create({ host: '127.0.0.1', port: 0, chunkSize: 8, logLevel: 'silent' });

  function expectRequest(path) {
    const turn = used++;
    const reply = replies[turn] ?? replies.at(-1) ?? 'Nothing is scripted.';
    const context = `request-${mock.getFixtures().length}`;
    mock.addFixture({
      match: { context },
      response: async (request) =>
        responseFor(
          typeof reply === 'function' ? await reply(request) : reply,
          request,
          path.startsWith(PATHS.gemini),
        ),
      ...(reply.cutAfter && { truncateAfterChunks: reply.cutAfter, latency: 5 }),
    });
    return { 'x-aimock-context': context };
  }

  const server = await serveOnLoopback(async (incoming, response, cors) => {
    const { method, url: path, headers } = incoming;
    const body = await text(incoming);
    if (method === 'POST') requests.push({ path, headers, body: JSON.parse(body) });
    const options = { method, headers: { ...headers, ...(method === 'POST' && expectRequest(path)) } };
    const outgoing = forward(mock.url + path, options, (answer) => {
      response.writeHead(answer.statusCode, { ...answer.headers, ...cors });
      answer.on('error', () => response.destroy()).pipe(response);
    });
    outgoing.on('error', () => response.destroy()).end(body);
    response.on('close', () => outgoing.destroy());
  });

  return {
    requests,
    /** For the Models screen. */
    baseUrl: `${server.origin}/v1`,
    /** For `options.model`. */
    as: (provider = 'openai-compatible', more = {}) => ({
      ...{ provider, name: 'scripted', baseUrl: server.origin + PATHS[provider] },
      ...more,
    }),
    /** Starts again with these replies, and forgets the requests. */
    script(...next) {
      replies = next;
      used = requests.length = 0;
    },
    async close() {
      server.close();
      await mock.stop();
    },
  };
}

/** Sets a model up through the Models screen, and stays there. */
export async function addModel(app, { name = 'scripted', baseUrl, key = '' }) {
  await app.goTo('Models');
  await app.button('Add a model').click();
  const form = app.page.getByRole('form', { name: 'Model' });
  await app.fill(form, { Service: 'Other', 'Base URL': baseUrl, 'API key': key, 'Model name': name });
  await app.button('Save', form).click();
  await form.waitFor({ state: 'hidden' });
}

/** A fixture for `test.extend`: a scripted model that is set up as the app's default. */
export async function modelFixture({ app }, use) {
  const model = await serveModel();
  await app.direct.addModel({ baseUrl: model.baseUrl });
  await use(model);
  await model.close();
}
