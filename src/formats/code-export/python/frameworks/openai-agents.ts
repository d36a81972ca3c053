import { reviewName } from '../../review-name.ts';
import { ERROR_TEXT } from '../calling.ts';
import { conversationUsage } from './conversation-usage.ts';
import { pinsOf } from './pins.ts';
import type { Framework } from './types.ts';

const AS_OUTPUT = `from agents import ToolOutputImage, ToolOutputText
def as_output(result: Any) -> str | list[ToolOutputText | ToolOutputImage]:
    parts: list[ToolOutputText | ToolOutputImage] = []
    for block in as_content(result):
        match block:
            case {"text": text}:
                parts.append(ToolOutputText(text=text))
            case {"resource": {"uri": uri, "text": text}}:
                parts.append(ToolOutputText(text=f"{uri}\\n{text}"))
            case {"type": "image", "mimeType": media_type, "data": data}:
                parts.append(ToolOutputImage(image_url=f"data:{media_type};base64,{data}"))
            case _:
                raise TypeError(f"A block of type {block['type']} cannot be sent.")
    texts = [part.text for part in parts if isinstance(part, ToolOutputText)]
    return "\\n".join(texts) if len(texts) == len(parts) else parts`;

export const openAiAgents: Framework = {
  id: 'openai-agents',
  label: 'the OpenAI Agents SDK',
  main: 'tools.py',
  pins: pinsOf('openai-agents', 'pydantic'),
  modules: /^agents\b/,
  decorator: { module: 'agents', name: 'function_tool' },
  summary: 'Tools for the OpenAI Agents SDK: `Agent(name, tools=tools)`.',
  hidesErrors: true,
  changes: [
    'The schemas are not strict, because a strict one has no optional inputs and no defaults. Each call is checked when it arrives.',
  ],
  review: reviewName,

  adapter(calling) {
    const { hasContent, result, toolName, description, schema } = calling;
    return `import asyncio
import json
from agents import FunctionTool
${hasContent ? AS_OUTPUT : ''}
${calling.head('FunctionTool')}
    def handle(text: str) -> ${hasContent ? 'Any' : 'str'}:
        try:
            arguments = json.loads(text.strip() or "{}")
            return ${hasContent ? 'as_output' : 'as_text'}(${result})
        except Exception as error:  # noqa: BLE001 - the model is told
            return ${ERROR_TEXT}

    return FunctionTool(
        name=${toolName},
        description=${description},
        params_json_schema=${schema},
        on_invoke_tool=lambda _context, text: asyncio.to_thread(handle, text),
        strict_json_schema=False,  # A strict schema has no optional inputs.
    )`;
  },

  listing: (functions, whole) =>
    `tools = [${[...functions.map((each) => `as_tool(${each})`), ...whole].join(', ')}]`,

  testCall: `import asyncio
import json
from agents.tool import default_tool_error_function
from agents.tool_context import ToolContext
from pydantic_core import to_jsonable_python
def call_tool(tool: Any, arguments: Any) -> Any:
    text = json.dumps(arguments)
    context = ToolContext(None, tool_name=tool.name, tool_call_id="1", tool_arguments=text)
    result = asyncio.run(tool.on_invoke_tool(context, text))
    # The SDK gives an error as a result.
    assert result != default_tool_error_function(context, Exception())
    return to_jsonable_python(result)`,

  usage: ({ usesState }) => `Give the tools to an agent:

\`\`\`python
from agents import Agent, Runner

from tools import tools

agent = Agent(name="Assistant", tools=tools)
\`\`\`
${usesState ? conversationUsage('result = await Runner.run(agent, question)') : ''}`,
};
