// Mastra's tools. Its request context is the tool's `context`.
import { missing } from '../entry-point/missing.ts';
import type { Fields, Startup } from '../entry-point/startup.ts';

interface Tool extends Fields {
  execute?: (input: unknown, context: object) => unknown;
}

/** Before version 1, `execute` found its input under the key `context`. */
const OLD_STYLE = /\bruntimeContext\b|\bcontext\.context\b|= context\b/;

export function mastra(startup: Startup): Fields {
  const values = startup.context as Fields;
  const requestContext = {
    get: (key: string) => (Object.hasOwn(values, key) ? values[key] : undefined),
    has: (key: string) => Object.hasOwn(values, key),
    set: (key: string, value: unknown) => void (values[key] = value),
  };
  const reason = 'A tool has no Mastra instance around it.';
  const around = {
    requestContext,
    runtimeContext: requestContext,
    mastra: missing(startup, 'mastra', { kind: 'package', reason }),
    writer: { write: console.log, custom: console.log },
  };

  function createTool(definition: Tool): Tool {
    function call(input: Fields): unknown {
      const isOld =
        'context' in input && definition.execute?.length === 1 && OLD_STYLE.test(String(definition.execute));
      if (isOld) return definition.execute?.({ context: input, ...around }, {});
      // Hidden, so that code of either version finds what it looks for.
      const hidden = Object.entries({ context: input, ...around }).filter(([key]) => !(key in input));
      const given = Object.defineProperties(
        { ...input },
        Object.fromEntries(hidden.map(([key, value]) => [key, { value }])),
      );
      return definition.execute?.(given, around);
    }
    const { annotations } = (definition.mcp ?? {}) as Fields;
    const fields = { ...definition, annotations };
    startup.register({ handle: definition, fields: () => fields, call: definition.execute && call });
    return definition;
  }

  return { createTool };
}
