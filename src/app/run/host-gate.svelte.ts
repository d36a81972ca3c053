import { SvelteMap } from 'svelte/reactivity';
import type { HostAccess, Network } from '../../call/environment.ts';
import { sameJson } from '../../schema/json.ts';
import type { ToolStore } from '../../storage/tool-store.ts';
import { nameOnServer, serverOf } from '../../tool/server.ts';
import type { RecordedResponse, Tool } from '../../tool/types.ts';
import { accessTo, hostKeys, isOwn, type Holder } from './access.ts';

export interface HostQuestion {
  host: string;
  toolName: string;
  caller: string | undefined;
  isFromOutside: boolean;
  /** The host is the tool's MCP server, which knows it by this name. */
  nameOnServer: string | undefined;
  /** Without this, an answer holds only for the run that asks. */
  isRemembered: boolean;
  answer(access: HostAccess): void;
}

interface Asked extends HostQuestion {
  toolId: string | undefined;
  settle(access: HostAccess): void;
}

/** A tool that is not stored has no id. */
export type Requester = Holder & { toolId?: string; caller?: string };

/** Decides where the workspace's runs may send requests, and asks the person about a new host. */
export class HostGate {
  /** The first is on screen. */
  questions = $state.raw<Asked[]>([]);
  /** By tool id, for this tab: replies that the person fetched by hand from hosts that refuse web pages. */
  readonly #pasted = new SvelteMap<string, RecordedResponse[]>();
  readonly #store: ToolStore;

  constructor(store: ToolStore) {
    this.#store = store;
  }

  /** Each host is asked about once for as long as this network is used, however many requests wait. */
  networkFor(requester: Requester): Network {
    const answers = new Map<string, HostAccess | Promise<HostAccess>>();
    const decide = async (host: string, signal: AbortSignal): Promise<HostAccess> => {
      const access = await this.#ask(requester, host, signal);
      if (signal.aborted) answers.delete(host);
      else answers.set(host, access);
      return access;
    };
    return {
      replies: this.pastedFor(requester.toolId),
      isOffline: false,
      accessTo(host, signal) {
        const granted = accessTo(requester.grants, host);
        if (granted !== 'refused') return granted;
        const answer = answers.get(host) ?? decide(host, signal);
        answers.set(host, answer);
        return answer;
      },
    };
  }

  pastedFor(toolId = ''): RecordedResponse[] {
    return this.#pasted.get(toolId) ?? [];
  }

  /** It answers that request from now on. */
  paste(toolId: string, reply: RecordedResponse): void {
    const others = this.pastedFor(toolId).filter(
      ({ method, url, requestBody }) =>
        method !== reply.method || url !== reply.url || !sameJson(requestBody, reply.requestBody),
    );
    this.#pasted.set(toolId, [...others, reply]);
  }

  forgetPasted(toolId: string): void {
    this.#pasted.delete(toolId);
  }

  #ask(
    { tool, toolId, provenance, caller }: Requester,
    host: string,
    signal: AbortSignal,
  ): Promise<HostAccess> {
    if (signal.aborted) return Promise.resolve('refused');
    const isSame = (other: Asked): boolean =>
      toolId !== undefined && other.toolId === toolId && other.host === host;
    return new Promise((resolve) => {
      const settle = (access: HostAccess): void => {
        this.questions = this.questions.filter((other) => other !== question);
        resolve(access);
      };
      const question: Asked = {
        host,
        toolId,
        caller,
        settle,
        toolName: tool.name,
        isFromOutside: !isOwn(provenance),
        nameOnServer: serverOf(tool) && nameOnServer(tool),
        isRemembered: toolId !== undefined,
        answer: (access) => {
          // Calls that a model makes side by side each ask for themselves.
          const answered = [question, ...this.questions.filter(isSame)];
          void this.#remember(toolId, tool, host, access).then(() => {
            for (const each of answered) each.settle(access);
          });
        },
      };
      signal.addEventListener('abort', () => settle('refused'));
      this.questions = [...this.questions, question];
    });
  }

  /** If the grant cannot be stored, it still holds for this run, and the next one asks again. */
  async #remember(toolId: string | undefined, tool: Tool, host: string, access: HostAccess): Promise<void> {
    if (toolId === undefined || access === 'refused') return;
    await this.#store.grantHosts(toolId, tool, hostKeys(host, access)).catch(() => undefined);
  }
}
