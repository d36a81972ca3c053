import type { JsonObject } from '../../../../schema/types.ts';
import { codeOf } from '../../../../tool/files.ts';
import { offered } from '../../../../tool/offered.ts';
import { reportRefusedNames } from '../../../providers/mcp-fields.ts';
import { ERROR_TEXT, type Calling } from '../calling.ts';
import { STATE_MODULE } from '../layout.ts';
import { literal, stringLiteral } from '../syntax.ts';
import { pinsOf } from './pins.ts';
import type { Framework } from './types.ts';

export const fastMcp: Framework = {
  id: 'fastmcp',
  label: 'FastMCP',
  main: 'server.py',
  pins: pinsOf('fastmcp', 'pydantic'),
  modules: /^fastmcp\b/,
  summary: 'An MCP server. Run this file to serve stdio.',
  review: (tool, report) => reportRefusedNames(offered(tool), report),

  adapter(calling) {
    const { hasContent, result, toolName, description, schema } = calling;
    const isAnnotated = calling.functions.some(({ tool }) => tool.annotations);
    const [type, answer] = hasContent
      ? ['CallToolResult', `CallToolResult.model_validate({"content": as_content(${result})})`]
      : ['str', `as_text(${result})`];
    return `from fastmcp.exceptions import ToolError
from fastmcp.tools import FunctionTool
${hasContent ? 'from mcp.types import CallToolResult' : ''}
${calling.head('FunctionTool', isAnnotated ? ['annotations: Any = None'] : [])}
    def handle(**arguments: Any) -> ${type}:
        try:
            return ${answer}
        except Exception as error:
            raise ToolError(${ERROR_TEXT}) from error

    return FunctionTool(name=${toolName}, description=${description}, parameters=${schema}, ${isAnnotated ? 'annotations=annotations, ' : ''}fn=handle)`;
  },

  optionsOf: ({ annotations }) =>
    annotations && isValid(annotations) ? [`annotations=${literal(annotations)}`] : [],

  listing: (functions, whole, calling) => `from fastmcp import FastMCP
mcp = FastMCP(${stringLiteral(calling.name)})
${[...functions.map((each) => `mcp.add_tool(as_tool(${each}))`), ...whole.map((name) => `mcp.mount(${name})`)].join('\n')}

${start(calling)}`,

  testCall: `import asyncio
from fastmcp import Client
def call_tool(server: Any, name: str, arguments: Any) -> Any:
    async def call() -> Any:
        async with Client(server) as client:
            return await client.call_tool(name, arguments)

    result = asyncio.run(call())
    structured = result.structured_content
    if structured is None:
        return "\\n".join(getattr(block, "text", "") for block in result.content) or None
    is_wrapped = (result.meta or {}).get("fastmcp", {}).get("wrap_result")
    return structured["result"] if is_wrapped else structured`,

  usage: ({ name, usesState }) => `Add the server to an MCP client:

\`\`\`json
{
  "mcpServers": {
    "${name}": { "command": "/path/to/${name}/.venv/bin/python", "args": ["/path/to/${name}/server.py"] }
  }
}
\`\`\`
${usesState ? `\nA client starts its own server, so the process is one conversation. Its metadata is the JSON object in the variable \`TOOL_METADATA\`. To serve several clients over HTTP, open a \`Conversation\` for each in a middleware.\n` : ''}`,
};

/** One that is not would stop the whole server. */
function isValid(annotations: JsonObject): boolean {
  return Object.entries(annotations).every(
    ([key, value]) => typeof value === (key === 'title' ? 'string' : 'boolean'),
  );
}

function start({ usesState, functions }: Calling): string {
  const opensFiles = functions.some(
    ({ tool }) =>
      Object.keys(tool.files ?? {}).some((path) => !path.endsWith('.py')) || /\bopen\(/.test(codeOf(tool)),
  );
  const serve = 'mcp.run(show_banner=False)';
  const lines = [
    ...(opensFiles
      ? ['# The tools open their files by relative paths.', 'os.chdir(Path(__file__).parent)']
      : []),
    ...(usesState
      ? [
          '# On stdio there is one client, and so one conversation.',
          'with Conversation(json.loads(os.environ.get("TOOL_METADATA", "{}"))):',
          `    ${serve}`,
        ]
      : [serve]),
  ];
  return `${opensFiles ? 'import os\nfrom pathlib import Path' : ''}
${usesState ? `import json\nimport os\nfrom ${STATE_MODULE} import Conversation` : ''}
if __name__ == "__main__":
    ${lines.join('\n    ')}`;
}
