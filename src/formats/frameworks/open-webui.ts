import { asObject, asText, isObject } from '../../schema/json.ts';
import type { Json } from '../../schema/types.ts';
import { change, limit } from '../../source/adapt/notes.ts';
import type { Injection, PythonFramework } from '../../source/adapt/types.ts';
import { Collector } from '../code/collector.ts';
import { collect, readFramework } from '../code/read.ts';
import standIns from '../code/stand-ins/open_webui.py?raw';
import type { Format } from '../types.ts';

const fromContext = (key: string, fallback: string): Injection => ({
  parameter: new RegExp(`^__${key}__`),
  value: `chat_value("${key}", ${fallback})`,
  note: change(`is not an input. It is context.${key}, or empty.`),
});

const python: PythonFramework & { sign: RegExp } = {
  label: 'Open WebUI',
  sign: /^class Tools\b/m,
  modules: /^(open_webui|fastapi|starlette)\b/,
  marks: ['tools-class'],
  standIns,
  injections: [
    {
      parameter: /^__event_emitter__/,
      value: 'log_event',
      note: change('is not an input. Its events go to the logs.'),
    },
    {
      parameter: /^__event_call__/,
      value: 'ask_nobody',
      note: limit('fails if it is called: a tool cannot prompt the user.'),
    },
    {
      parameter: /^__user__/,
      value: 'current_user()',
      note: change('is not an input. It is context.user, or a placeholder, with the user valves.'),
    },
    fromContext('metadata', '{}'),
    fromContext('model', '{}'),
    fromContext('messages', '[]'),
    fromContext('files', '[]'),
    fromContext('chat_id', '""'),
    fromContext('message_id', '""'),
    { parameter: /^__/, note: limit('came from Open WebUI, and has no value here.') },
  ],
};

/** A file with `class Tools`, or the JSON export that holds such files. */
export const openWebUi: Format = {
  readSource: (file, services) => readFramework(file, { python, timeoutMs: Infinity }, services),

  async read({ value }, services) {
    // An export from the community site has each toolkit under "tool".
    const toolkits = [value].flat().map((entry) => asObject(asObject(entry).tool ?? entry));
    if (!toolkits.some(isToolkit)) return undefined;
    const collector = new Collector({ label: python.label, timeoutMs: Infinity });
    const { tools, problems } = collector.result;
    for (const [index, toolkit] of toolkits.entries()) {
      const name = asText(toolkit.name) || asText(toolkit.id) || `Entry ${index + 1}`;
      const [toolsBefore, problemsBefore] = [tools.length, problems.length];
      await collect(
        { kind: 'python', source: asText(toolkit.content), framework: python },
        collector,
        services,
        name,
      );
      for (const problem of problems.splice(problemsBefore)) collector.refuse(name, problem);
      if (tools.length === toolsBefore && problems.length === problemsBefore)
        collector.refuse(
          name,
          'It has no class Tools with a public method. Filters, pipes and actions are not tools.',
        );
    }
    return collector.result;
  },
};

function isToolkit(value: Json): boolean {
  return isObject(value) && /^class (Tools|Filter|Pipe|Action)\b/m.test(asText(value.content));
}
