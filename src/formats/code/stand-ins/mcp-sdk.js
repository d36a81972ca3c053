import * as zod from 'zod';

export const ErrorCode = { InvalidRequest: -32600, InvalidParams: -32602, InternalError: -32603 };

export class McpError extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export function fromMcpServer(name, ...values) {
  const handler = values.pop();
  const isShape = (value) =>
    typeof value === 'object' && Object.values(value).every((each) => each?.safeParse);
  const options = values.find((value) => typeof value === 'object' && !isShape(value)) ?? {};
  const {
    inputSchema: schema = values.find(isShape),
    description = values.find((value) => typeof value === 'string'),
  } = options;
  const extra = { requestId: 1, sendNotification: async ({ params }) => console.log(params) };
  async function execute(input) {
    const {
      content = [],
      structuredContent,
      isError,
    } = await (schema ? handler(input, extra) : handler(extra));
    const text = content.flatMap((part) => part.text ?? []).join('\n');
    if (isError) throw new Error(text);
    return structuredContent ?? (content.every(({ type }) => type === 'text') ? text : content);
  }
  return {
    name,
    description,
    inputSchema: schema?.['~standard'] ? schema : zod.object(schema ?? {}),
    execute,
  };
}
