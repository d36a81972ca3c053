"""Calls a module's `tools` as its real framework does. Reads the calls from stdin, and prints JSON."""

import asyncio
import importlib
import json
import sys

from pydantic import ValidationError
from pydantic_core import to_jsonable_python


async def langchain(tools, calls):
    from langchain_core.utils.function_calling import convert_to_openai_tool

    async def call(name, arguments):
        tool = next(each for each in tools if each.name == name)
        try:
            message = await tool.ainvoke({"type": "tool_call", "id": "1", "name": name, "args": arguments})
        except ValidationError:
            return "refused"
        except Exception:
            return "failed"
        return {"sent": message.content}

    def define(tool):
        schema = tool.tool_call_schema.model_json_schema() if tool.args_schema else None
        return convert_to_openai_tool(tool)["function"] | ({"parameters": schema} if schema else {})

    return [define(tool) for tool in tools], [await call(*each) for each in calls]


async def agents(tools, calls):
    from agents import ModelBehaviorError
    from agents.tool_context import ToolContext

    async def call(name, arguments):
        tool, text = next(each for each in tools if each.name == name), json.dumps(arguments)
        context = ToolContext(context=None, tool_name=name, tool_call_id="1", tool_arguments=text)
        try:
            return {"sent": await tool.on_invoke_tool(context, text)}
        except ModelBehaviorError:
            return "refused"
        except Exception:
            return "failed"

    definitions = [
        {"name": each.name, "description": each.description, "parameters": each.params_json_schema}
        for each in tools
    ]
    return definitions, [await call(*each) for each in calls]


async def pydantic_ai(tools, calls):
    from pydantic_ai import Agent, ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    async def call(name, arguments):
        answers = []

        def model(messages, _info):
            if len(messages) == 1:
                return ModelResponse([ToolCallPart(name, json.dumps(arguments))])
            answers.append(messages[-1].parts[0])
            return ModelResponse([TextPart("Done.")])

        try:
            await Agent(FunctionModel(model), tools=tools).run("Go.")
        except Exception:
            return "failed"
        if answers[0].outcome != "success":
            return "failed" if isinstance(answers[0].content, str) else "refused"
        return {"sent": answers[0].model_response_str()}

    definitions = [
        {"name": each.name, "description": each.description, "parameters": each.parameters_json_schema}
        for each in (tool.tool_def for tool in tools)
    ]
    return definitions, [await call(*each) for each in calls]


file = sys.argv[1].removesuffix(".py")
run = {"with_langchain": langchain, "with_agents": agents, "with_pydantic_ai": pydantic_ai}[file]
definitions, outcomes = asyncio.run(run(importlib.import_module(file).tools, json.load(sys.stdin)))
print(json.dumps(to_jsonable_python({"definitions": definitions, "outcomes": outcomes})))
