import { parseEnvFile } from '../../src/text/env-file.ts';
import { draftOf } from '../../src/tool/draft.ts';
import { js } from './tools.ts';

/**
 * Acts on a tab's state as its controls would, without drawing each step. It is for the steps around what a test is
 * about. Each has its gesture in `Screen`, which other tests use.
 */
export class Direct {
  #page;

  constructor(page) {
    this.#page = page;
  }

  /** Runs `action` in the page, with the workspace. Writes end before and after it. */
  async #act(action, argument) {
    const text = await this.#page.mainFrame().evaluate(`(async () => {
      const workspace = await window[Symbol.for('toolwright.lifecycle')].opening;
      await workspace.queue.idle();
      await workspace.workbench.followRoute();
      const result = await (${action})(workspace, JSON.parse(${JSON.stringify(JSON.stringify(argument ?? null))}));
      await workspace.queue.idle();
      return JSON.stringify(result ?? null);
    })()`);
    return JSON.parse(text);
  }

  /** Adds and opens a JavaScript tool of the person's own, which needs no permissions. */
  write(name, source) {
    const draft = draftOf(js(source, {}, { name }));
    return this.#act((workspace, given) => workspace.create(given, { kind: 'written' }), draft);
  }

  /** Saves a tool as a script does, and opens it. */
  load(tool) {
    return this.#act(async ({ workbench, library }, given) => {
      await window.toolwright.save([given]);
      await workbench.open(library.all.find(({ name }) => name === given.name).id);
    }, tool);
  }

  openTool(name) {
    return this.#act(
      ({ workbench, library }, wanted) => workbench.open(library.all.find((tool) => tool.name === wanted).id),
      name,
    );
  }

  /** Publishes the open tool. */
  publish() {
    return this.#act(({ store, workbench: { current } }) =>
      store.publish(current.saved.id, current.saved.tool),
    );
  }

  /** Runs the open tool as Try it does, and gives exactly what a model would be sent. */
  run() {
    return this.#act(async ({ workbench: { current } }) => {
      await current.run();
      return current.tryIt.task.value.run.forModel;
    });
  }

  /** What Try it keeps of its latest run, and Save as test works from. */
  latestRun() {
    return this.#act(({ workbench: { current } }) => current.tryIt.task.value.recorded);
  }

  /** Takes the text of a .env file. */
  setEnv(text, namespace = 'Default') {
    const variables = parseEnvFile(text).entries.map(({ name, value, secret }) => ({
      namespace,
      name,
      value,
      secret,
    }));
    return this.#act(({ data }, given) => data.setVariables(given), variables);
  }

  /** `texts` may have `metadataText` and `contextText`. */
  setConversation(texts) {
    return this.#act(({ data }, given) => data.editConversation(given), texts);
  }

  addModel({ name = 'scripted', baseUrl, key = '' }) {
    const model = { provider: 'openai-compatible', service: 'Other', name, baseUrl };
    return this.#act(
      ({ models }, [saved, secret]) => {
        models.save(saved);
        models.setKey(saved.baseUrl, secret);
      },
      [model, key],
    );
  }
}
