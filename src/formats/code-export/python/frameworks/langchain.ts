import { inputNames } from '../../../../tool/inputs.ts';
import { reviewName } from '../../review-name.ts';
import { ERROR_TEXT } from '../calling.ts';
import { conversationUsage } from './conversation-usage.ts';
import { pinsOf } from './pins.ts';
import type { Framework } from './types.ts';

const AS_OUTPUT = `def as_output(result: Any) -> str | list[dict[str, Any]]:
    blocks = []
    for block in as_content(result):
        match block:
            case {"text": text}:
                blocks.append({"type": "text", "text": text})
            case {"resource": {"uri": uri, "text": text}}:
                blocks.append({"type": "text", "text": f"{uri}\\n{text}"})
            case {"resource": {"blob": data} as file}:
                blocks.append({"type": "file", "base64": data, "mime_type": file.get("mimeType")})
            case _:
                blocks.append({"type": block["type"], "base64": block["data"], "mime_type": block["mimeType"]})
    is_text = all(block["type"] == "text" for block in blocks)
    return "\\n".join(block["text"] for block in blocks) if is_text else blocks`;

const PLAIN_TOOL = `class PlainTool(StructuredTool):
    """Passes on the arguments whose names LangChain takes for its own, such as \`config\`."""

    def _run(self, /, **arguments: Any) -> Any:
        return self.func(**arguments)`;

export const langChain: Framework = {
  id: 'langchain',
  label: 'LangChain',
  main: 'tools.py',
  pins: pinsOf('langchain-core', 'pydantic'),
  modules: /^(langchain|langchain_core|langgraph)\b/,
  decorator: { module: 'langchain_core.tools', name: 'tool' },
  summary: 'Tools for LangChain: `create_agent(model, tools)`.',
  review: reviewName,

  adapter(calling) {
    const { hasContent, result, toolName, description, schema } = calling;
    const hasReservedName = calling.functions.some(({ tool }) =>
      inputNames(tool).some((name) => /^(config|run_manager|self)$/.test(name)),
    );
    return `from langchain_core.tools import StructuredTool, ToolException
${hasContent ? AS_OUTPUT : ''}
${hasReservedName ? PLAIN_TOOL : ''}
${calling.head('StructuredTool')}
    def handle(**arguments: Any) -> ${hasContent ? 'Any' : 'str'}:
        try:
            return ${hasContent ? 'as_output' : 'as_text'}(${result})
        except Exception as error:
            raise ToolException(${ERROR_TEXT}) from error

    return ${hasReservedName ? 'PlainTool' : 'StructuredTool'}(name=${toolName}, description=${description}, args_schema=${schema}, func=handle, handle_tool_error=True)`;
  },

  listing: (functions, whole) =>
    `tools = [${[...functions.map((each) => `as_tool(${each})`), ...whole].join(', ')}]`,

  testCall: `import asyncio
from pydantic_core import to_jsonable_python
def call_tool(tool: Any, arguments: Any) -> Any:
    return to_jsonable_python(asyncio.run(tool.ainvoke(arguments)))`,

  usage: ({
    usesState,
  }) => `Give the tools to an agent. That also needs the \`langchain\` package, and the one for your model.

\`\`\`python
from langchain.agents import create_agent

from tools import tools

agent = create_agent(model, tools)
\`\`\`
${usesState ? conversationUsage('agent.invoke({"messages": messages})') : ''}`,
};
