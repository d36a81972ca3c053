import { change, limit } from '../../source/adapt/notes.ts';
import { readFramework, type SourceFormat } from '../code/read.ts';
import adapters from '../code/stand-ins/adapters.js?raw';
import standIns from '../code/stand-ins/langchain.py?raw';
import type { Format } from '../types.ts';

const GOES_TO_MODEL = 'the result goes back to the model.';
const BOTH_PARTS = 'the model gets all that the code returns. Route its parts on the Output tab.';

const FORMAT: SourceFormat = {
  timeoutMs: Infinity,
  python: {
    label: 'LangChain',
    sign: /^[ \t]*((from|import) lang(chain|graph)|@tool\b)/m,
    modules: /^lang(chain|graph)/,
    marks: ['decorator', 'call', 'subclass', 'listed'],
    showsWholeDocstring: true,
    checksByAnnotations: true,
    preparation: 'invoke',
    standIns,
    injections: [
      {
        parameter: /\bRunnableConfig\b/,
        value: 'runnable_config()',
        note: change('is not an input. Its "configurable" is context.'),
      },
      {
        parameter: /\bToolRuntime\b/,
        value: 'tool_runtime()',
        note: change('is not an input. Its state and its context are both context.'),
        attributes: ['state', 'context', 'config', 'tool_call_id', 'stream_writer'],
      },
      {
        parameter: /\bInjectedState(?![\w(])/,
        value: 'graph_state()',
        note: change('is not an input. It is context.'),
      },
      {
        parameter: /\bInjectedToolCallId\b/,
        value: '"call_1"',
        note: change('is not an input. It is a fixed text.'),
      },
      {
        parameter: /\bInjected[A-Z]|^(run_manager|callbacks)\b/,
        note: limit('came from LangChain, and has no value here.'),
      },
    ],
    ignoredOptions: { return_direct: GOES_TO_MODEL, response_format: BOTH_PARTS },
  },
  javascript: {
    label: 'LangChain',
    sign: /["'](@langchain\/|langchain["'/])/,
    modules: /^(@langchain\/|langchain\b)/,
    makers: ['tool', 'DynamicStructuredTool', 'DynamicTool'],
    baseClasses: ['StructuredTool', 'Tool'],
    replacement: { module: 'ai', exports: ['tool'] },
    standIns: adapters,
    adapters: [
      {
        name: 'fromLangChain',
        when: 'always',
        note: 'fromLangChain calls its function, with context as the config’s context.',
      },
    ],
    ignoredOptions: { returnDirect: GOES_TO_MODEL, responseFormat: BOTH_PARTS },
  },
};

/** Until version 1, LangChain handed pydantic on under a name of its own. */
const OLD_PYDANTIC = /(?<=^from )langchain(_core)?\.pydantic_v1\b/gm;

export const langChain: Format = {
  readSource: ({ name, text }, services) =>
    readFramework({ name, text: text.replace(OLD_PYDANTIC, 'pydantic') }, FORMAT, services),
};
