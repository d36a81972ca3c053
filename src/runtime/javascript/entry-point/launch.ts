// Runs a tool that lies in one of the project's files: starts the program, finds the tool, and calls it.
import { PROJECT_FOLDER } from '../../../schema/paths.ts';
import type { Definition, EntryPoint, Factory, FilePlan } from '../../../tool/program.ts';
import { RuleError } from '../../job.ts';
import type { Arguments } from '../arguments.ts';
import { lastYielded } from '../generators.ts';
import type { Loader } from '../loader.ts';
import { anyServer } from '../stand-ins/stand-ins.ts';
import { definitionOf, namesOf, schemaOf } from '../tool-object.ts';
import { missing } from './missing.ts';
import type { Fields, RegisteredTool, Startup } from './startup.ts';

/** Code may go on to load what its tools need once it has connected, or may wait there for ever. */
const AFTER_SERVING_MS = 250;

type Callable = (...values: unknown[]) => unknown;

export class Launch {
  readonly #point: EntryPoint;
  readonly #plan: FilePlan;
  readonly #loader: Loader;
  readonly #startup: Startup;
  #failure: { thrown: unknown } | undefined;

  constructor(point: EntryPoint, plan: FilePlan, loader: Loader, startup: Startup) {
    this.#point = point;
    this.#plan = plan;
    this.#loader = loader;
    this.#startup = startup;
  }

  /** What fails after the tools are made, such as a check for a key, does not spoil their definitions. */
  async describe(): Promise<Definition[]> {
    await this.#start();
    await this.#search(() => false);
    const { tools } = this.#startup;
    if (this.#failure && tools.length === 0) throw this.#failure.thrown;
    return tools.map(({ fields, holders, call, places, placeholders }) => {
      const objects = holders.map((holder) => ({ holder, value: fields() }));
      const names = [...namesOf({ holder: '', value: fields() }), ...objects.flatMap(namesOf)];
      const found = { name: names[0], aliases: names, places, placeholders, hasCode: call !== undefined };
      try {
        return { ...definitionOf({ holder: '', value: fields() }), ...found };
      } catch (error) {
        return { ...found, problem: String(error) };
      }
    });
  }

  /** `callFunction` is for a function of no framework, and is given the value of its top-level name. */
  async call(given: Arguments, callFunction: (declared: unknown) => unknown): Promise<unknown> {
    const startup = this.#startup;
    startup.isReady = () => this.#tool() !== undefined || (!this.#plan.makesTools && !!this.#declared());
    await this.#start();
    this.#passOverExit();
    if (!this.#failure) await this.#search(startup.isReady);
    const [tool, { path, name }] = [this.#tool(), this.#point];
    if (this.#failure) throw this.#failure.thrown;

    if (!tool) {
      const declared = this.#declared();
      const names = startup.tools.flatMap(
        (each) => namesOf({ holder: each.holders[0] ?? '', value: each.fields() })[0] ?? [],
      );
      const others = names.length > 0 ? ` Its tools are: ${[...new Set(names)].join(', ')}.` : '';
      if (!declared)
        throw new RuleError('unavailable', `${path} has no tool or function named "${name}".${others}`);
      given.checkBySchema();
      startup.isCalling = true;
      return callFunction(declared);
    }
    if (!tool.call) throw new RuleError('unavailable', `${name} has no execute function.`);
    startup.isCalling = true;
    const input = await given.checkWith(schemaOf({ holder: '', value: tool.fields() }));
    return lastYielded(await tool.call(input as never));
  }

  async #start(): Promise<void> {
    const { startupPath, startupFunction, runsMain } = this.#point;
    if (runsMain) {
      this.#loader.mainPath = startupPath;
      (globalThis as unknown as { process: Fields }).process.argv = [
        'node',
        `${PROJECT_FOLDER}/${startupPath}`,
      ];
    }
    await this.#attempt(async () => {
      await this.#loader.hooksFor('').import(`./${startupPath}`);
      if (!startupFunction) return;
      const start = this.#startup.declared(startupPath, startupFunction);
      if (typeof start !== 'function')
        throw new RuleError('unavailable', `${startupPath} has no function named "${startupFunction}".`);
      await (start as Callable)();
    });
  }

  /** An agent's script often exits for want of a question or a model's key, which its tools do not need. */
  #passOverExit(): void {
    const [startup, thrown] = [this.#startup, this.#failure?.thrown];
    const hasExited = thrown instanceof Error && thrown.message.startsWith('The code called process.exit');
    if (!hasExited || startup.isServer || !startup.isReady()) return;
    startup.warn("The code's start-up exited before it called a model, so it may have left something out.");
    this.#failure = undefined;
  }

  /** For a tool that start-up has not made. */
  async #search(isFound: () => boolean): Promise<void> {
    const { path } = this.#point;
    if (isFound()) return;
    if (path !== this.#point.startupPath)
      await this.#attempt(() => this.#loader.hooksFor('').import(`./${path}`));
    const earlier = this.#failure;
    for (const factory of this.#plan.factories) {
      const isInside = ({ file, line }: RegisteredTool['places'][number]): boolean =>
        file === path && line >= factory.firstLine && line <= factory.lastLine;
      if (isFound()) break;
      if (this.#startup.tools.some(({ places }) => places.some(isInside))) continue;
      const [before, failed] = [this.#startup.tools.length, this.#failure];
      this.#failure = undefined;
      await this.#attempt(() => this.#callFactory(factory));
      // That another function has failed says nothing about the one that made the tool.
      const hasMadeIt = isFound() && this.#startup.tools.length > before;
      this.#failure = earlier ?? (hasMadeIt ? this.#failure : (failed ?? this.#failure));
    }
  }

  #callFactory({ name, parameters, isClass }: Factory): unknown {
    const startup = this.#startup;
    const reason = `It is a parameter of ${name}(), which nothing in the project calls.`;
    const isServer = (text: string): boolean => /^\w*(server|mcp)$/i.test(text);
    const values = parameters.map(({ text, isOptional }) => {
      if (isServer(text)) return anyServer(startup);
      return isOptional ? undefined : missing(startup, text, { kind: 'reply', reason });
    });
    startup.placeholders = parameters.flatMap(({ text, isOptional }) =>
      isOptional || isServer(text) ? [] : text,
    );
    const factory = startup.declared(this.#point.path, name) as Callable;
    return isClass ? Reflect.construct(factory, values) : factory(...values);
  }

  /** Waits until the step, and what it has set going, ends or comes to where the tools would be called. */
  async #attempt(step: () => unknown): Promise<void> {
    const startup = this.#startup;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stopped = new Promise<void>((resolve) => {
      startup.onStop = (reason) =>
        reason === 'model' ? resolve() : void (timer ??= setTimeout(resolve, AFTER_SERVING_MS));
    });
    async function finish(): Promise<void> {
      await step();
      while (startup.pending.length > 0) await Promise.all(startup.pending.splice(0));
    }
    try {
      await Promise.race([finish(), stopped]).finally(() => clearTimeout(timer));
    } catch (thrown) {
      this.#failure ??= { thrown };
    }
    try {
      for (const list of startup.listers.splice(0)) await list();
    } catch (thrown) {
      this.#failure ??= { thrown };
    }
  }

  /** Of several, the last that the entry's own file made. */
  #tool(): RegisteredTool | undefined {
    const { name, path } = this.#point;
    const isNamed = ({ fields }: RegisteredTool, holder = ''): boolean =>
      namesOf({ holder, value: fields() }).includes(name);
    const rank = (tool: RegisteredTool): number =>
      2 * Number(tool.places.some(({ file }) => file === path)) + Number(isNamed(tool));
    return this.#startup.tools
      .filter((tool) => ['', ...tool.holders].some((holder) => isNamed(tool, holder)))
      .sort((a, b) => rank(a) - rank(b))
      .at(-1);
  }

  #declared(): unknown {
    return this.#startup.declared(this.#point.path, this.#point.name.replace(/\..*/, ''));
  }
}
