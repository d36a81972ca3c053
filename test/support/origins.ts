// Files as each origin's users write them. `runs` maps a tool's name to [arguments, output, fixtures].
import { strToU8, zipSync } from 'fflate';
import { objectOf } from './tools.ts';

export const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

const TIDE = { http: [{ url: 'https://tides.test/Oslo', body: { height: 2 } }] };

export const FLOWISE = {
  file: 'tide-CustomTool.json',
  content: JSON.stringify({
    name: 'Tide Table',
    description: 'Gives the tide.',
    schema: JSON.stringify([
      { id: 0, property: 'port', description: 'The port.', type: 'string', required: true },
      { id: 1, property: 'day', description: '', type: 'date', required: false },
    ]),
    func: `const fetch = require('node-fetch');
const reply = await fetch('https://tides.test/' + $port, { headers: { key: $vars.TIDE_KEY } });
return [(await reply.json()).height, $day.getUTCDate(), $flow.chatId];`,
  }),
  runs: {
    Tide_Table: [{ port: 'Oslo', day: '2030-01-05' }, [2, 5, 'c1'], { ...TIDE, context: { chatId: 'c1' } }],
  },
};

export const TYPINGMIND = {
  file: 'plugin.json',
  content: JSON.stringify({
    title: 'Tides',
    userSettings: [
      { name: 'unit', label: 'Unit', type: 'enum', values: ['m', 'ft'], defaultValue: 'm' },
      { name: 'licence', label: 'Licence', type: 'password' },
    ],
    pluginFunctions: [
      {
        implementationType: 'javascript',
        openaiSpec: { name: 'with_unit', parameters: objectOf({ height: 'number' }) },
        code: 'function with_unit({ height }, settings) { text = height + settings.unit; return text; }',
      },
      {
        implementationType: 'http',
        openaiSpec: { name: 'height_at', parameters: objectOf({ port: 'string' }) },
        httpAction: {
          url: 'https://tides.test/{port}',
          method: 'GET',
          hasResultTransform: true,
          resultTransform: { engine: 'jmes', expression: 'height' },
        },
      },
    ],
  }),
  runs: { with_unit: [{ height: 2 }, '2m'], height_at: [{ port: 'Oslo' }, 2, TIDE] },
};

export const OPEN_WEBUI = {
  file: 'berths.py',
  content: `"""
title: Berths
"""
class Tools:
    def __init__(self):
        self.free = [4, 7]

    async def book(self, boat: str, nights: int = 1, __user__: dict = {}, __event_emitter__=None) -> str:
        """
        Books a berth.
        :param boat: The boat's name.
        """
        await __event_emitter__({"type": "status", "data": {"done": True}})
        return f"{boat} {nights} {self._first()} {__user__['name']}"

    def _first(self):
        return self.free[0]
`,
  runs: { book: [{ boat: 'Tern' }, 'Tern 1 4 Skipper', { context: { user: { name: 'Skipper' } } }] },
};

export const FASTMCP_PROJECT = {
  file: 'harbour.zip',
  content: zipOf({
    'src/harbour/server.py': `import logging
from contextlib import asynccontextmanager
from mcp.server.fastmcp import Context, FastMCP
from .boats import Boat
from harbour.fees import fee_for as fee

logger = logging.getLogger(__name__)

@asynccontextmanager
async def open_harbour(server: FastMCP):
    yield {"rate": 3}

mcp = FastMCP("harbour", lifespan=open_harbour)

@mcp.tool(name="harbour_fee", annotations={"readOnlyHint": True})
async def quote(boat: Boat, ctx: Context) -> float:
    """Quotes a night."""
    await ctx.info("quoting")
    logger.info(boat)
    return fee(boat.length, ctx.request_context.lifespan_context["rate"])

mcp.run()
`,
    'src/harbour/boats.py':
      'from dataclasses import dataclass\n\n@dataclass\nclass Boat:\n    length: float\n',
    'src/harbour/fees.py': `import logging
logger = logging.getLogger(__name__)

def fee_for(length, rate):
    logger.debug(rate)
    return length * rate
`,
  }),
  runs: { harbour_fee: [{ boat: { length: 10 } }, 30] },
};

export const MCP_PYTHON = {
  file: 'server.py',
  content: `from contextlib import asynccontextmanager
import mcp.types as types
from mcp.server.lowlevel import Server

@asynccontextmanager
async def start(server):
    yield 1.852

def build():
    async def list_tools(ctx, params):
        return [types.Tool(name="knots", description="To knots.", input_schema={"properties": {"kmh": {"type": "number"}}})]

    async def call_tool(ctx, params):
        return types.CallToolResult(content=[types.TextContent(text=str(params.arguments["kmh"] / ctx.lifespan_context))])

    return Server("speeds", lifespan=start, on_list_tools=list_tools, on_call_tool=call_tool)
`,
  runs: { knots: [{ kmh: 1.852 }, '1.0'] },
};

export const LANGCHAIN_PYTHON = {
  file: 'tools.py',
  content: `import os
from dotenv import load_dotenv
from langchain_core.tools import Tool, tool
from langchain_openai import ChatOpenAI

load_dotenv()

@tool
def area(length: float, width: float) -> float:
    """Deck area."""
    return length * width

@tool("paint", return_direct=True)
def paint_for(side: float) -> float:
    """Paint for a square deck."""
    return area.invoke({"length": side, "width": side}) * int(os.getenv("COATS"))

hail = Tool(name="hail", description="Calls out.", func=lambda boat: boat.upper())
print(ChatOpenAI().bind_tools([area, paint_for, hail]).invoke("Go"))
`,
  runs: { paint: [{ side: 3 }, 18, { env: { COATS: '2' } }], hail: [{ tool_input: 'tern' }, 'TERN'] },
};

export const AGENTS_PYTHON = {
  file: 'agent.py',
  content: `from agents import Agent, RunContextWrapper, Runner, function_tool

@function_tool(name_override="home_port", needs_approval=True)
def port(wrapper: RunContextWrapper, prefix: str = "") -> str:
    return prefix + wrapper.context.port

print(Runner.run_sync(Agent(name="Pilot", tools=[port]), "Where?"))
`,
  runs: { home_port: [{}, 'Oslo', { context: { port: 'Oslo' } }] },
};

export const MCP_TYPESCRIPT = {
  file: 'index.ts',
  content: `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';

const server = new McpServer({ name: 'speeds', version: '1' });
server.registerTool('knots', { description: 'To knots.', inputSchema: { kmh: z.number() } }, async ({ kmh }) => ({
  content: [{ type: 'text', text: String(kmh / 1.852) }],
}));
await server.connect(undefined);
`,
  runs: { knots: [{ kmh: 1.852 }, '1'] },
};

const LOW_LEVEL_IMPORTS = `import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListPromptsRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { zodToJsonSchema } from 'zod-to-json-schema';
`;
const handlersOn = (server) => `
${server}.setRequestHandler(ListPromptsRequestSchema, async () => ({ prompts: [] }));
${server}.setRequestHandler(ListToolsRequestSchema, async () => ({
  tools: ['ebb', 'flood'].map((name) => ({ name, inputSchema: zodToJsonSchema(z.object({ port: z.string().default('Oslo') })) })),
}));
${server}.setRequestHandler(CallToolRequestSchema, async ({ params }) => ({
  content: [{ type: 'text', text: params.name + ' at ' + params.arguments.port }],
}));
`;

export const MCP_LOW_LEVEL = [
  `if (!process.env.TIDE_KEY) process.exit(1);
const server = new Server({ name: 'tides' });${handlersOn('server')}server.connect(new StdioServerTransport());`,
  `export function build() {\nconst server = new Server({ name: 'tides' });${handlersOn('server')}return server;\n}`,
  `class Tides {
  private server = new Server({ name: 'tides' });
  async run() {
    process.on('SIGINT', () => process.exit(0));
    await this.server.connect(new StdioServerTransport());${handlersOn('this.server')}}
}
new Tides().run().catch(console.error);`,
].map((code) => ({
  file: 'index.ts',
  content: LOW_LEVEL_IMPORTS + code,
  runs: {
    ebb: [{ port: 'Oslo' }, 'ebb at Oslo', { env: { TIDE_KEY: 'k' } }],
    // Such a server fills in no default.
    flood: [{}, 'flood at undefined', { env: { TIDE_KEY: 'k' } }],
  },
}));

export const FASTMCP_TYPESCRIPT = {
  file: 'server.ts',
  content: `import { FastMCP } from 'fastmcp';
import { z } from 'zod';
const server = new FastMCP({ name: 'speeds' });
server.addTool({ name: 'half', parameters: z.object({ n: z.number() }), execute: ({ n }, { log }) => (log.info(n), n / 2) });
server.start();
`,
  runs: { half: [{ n: 4 }, 2] },
};

export const LANGCHAIN_TYPESCRIPT = {
  file: 'tools.ts',
  content: `import { StructuredTool, tool } from '@langchain/core/tools';
import * as z from 'zod';

const area = tool(({ side }: { side: number }): number => side * side, { name: 'area', schema: z.object({ side: z.number() }) });
export class Paint extends StructuredTool {
  name = 'paint';
  schema = z.object({ side: z.number() });
  async _call(input) {
    return 2 * (await area.invoke(input));
  }
}
console.log(await new Paint().invoke({ side: 1 }));
`,
  runs: { area: [{ side: 3 }, 9], paint: [{ side: 3 }, 18] },
};

export const VERCEL_AI = {
  file: 'route.ts',
  content: `import { openai } from '@ai-sdk/openai';
import { streamText, tool } from 'ai';
import { z } from 'zod';

export function answer({ unit = 'm' }: { unit?: string } = {}, onStatus?: (text: string) => void) {
  const base = 'https://tides.test/';
  return streamText({
    model: openai('any'),
    tools: {
      tide: tool({
        inputSchema: z.object({ port: z.string() }),
        async *execute({ port }, { toolCallId }) {
          onStatus?.(toolCallId);
          yield 'asking';
          yield (await (await fetch(base + port)).json()).height + unit;
        },
      }),
      confirm: { description: 'Asks the person.', inputSchema: z.object({ question: z.string() }) },
    },
  });
}
`,
  runs: { tide: [{ port: 'Oslo' }, '2m', TIDE] },
};

export const AGENTS_TYPESCRIPT = {
  file: 'agent.mjs',
  content: `import { Agent, run, tool } from '@openai/agents';
import { z } from 'zod';
const port = tool({ name: 'home_port', parameters: z.object({}), execute: (_, { context }) => context.port });
console.log(await run(new Agent({ tools: [port] }), 'Where?'));
`,
  runs: { home_port: [{}, 'Oslo', { context: { port: 'Oslo' } }] },
};

export const MASTRA_PROJECT = {
  file: 'tides.zip',
  content: zipOf({
    'package.json': '{}',
    'tsconfig.json': '{ "compilerOptions": { "paths": { "#lib/*": ["./src/lib/*"] } }, }',
    'src/tools/tide.ts': `import { createTool } from '@mastra/core/tools';
import { z } from 'zod';
import { PORTS, heightAt as height, type Port } from '#lib/tides.js';
import { twice } from '@/lib/numbers';

export const tide = createTool({
  id: 'tide',
  description: 'Gives the tide.',
  inputSchema: z.object({ port: z.enum(PORTS) }),
  execute: async ({ context }) => twice(await height(context.port as Port)),
});
`,
    'src/lib/tides.ts': `import { readFileSync } from 'node:fs';
import { twice } from './numbers';
export const PORTS = ['Oslo', 'Bergen'] as const;
export type Port = (typeof PORTS)[number];
export async function heightAt(port: Port) {
  return twice((await (await fetch('https://tides.test/' + port)).json()).height);
}
export const fromDisk = () => readFileSync('tides.json');
`,
    'src/lib/numbers.ts': 'export const twice = (n: number) => 2 * n;\n',
  }),
  runs: { tide: [{ port: 'Oslo' }, 8, TIDE] },
};

export const PYDANTIC_AI = {
  file: 'agent.py',
  content: `from dataclasses import dataclass
from pydantic_ai import Agent, RunContext

@dataclass
class Harbour:
    rate: int

agent = Agent("openai:any", deps_type=Harbour)

@agent.tool
def fee(ctx: RunContext[Harbour], length: int) -> int:
    return length * ctx.deps.rate

print(agent.run_sync("How much?", deps=Harbour(rate=3)).output)
`,
  runs: { fee: [{ length: '10' }, 30] },
};

export const CREWAI = {
  file: 'tools.py',
  content: `from crewai.tools import BaseTool, tool

class Fee(BaseTool):
    name: str = "Harbour Fee"
    description: str = "Quotes a night."
    rate: int = 1

    def _run(self, length: int) -> int:
        return length * self.rate

fee = Fee(name="Harbour Fee", rate=11)

@tool
def is_number(text: str):
    import ast
    node = ast.parse(text, mode="eval").body
    return isinstance(node, ast.Num) and node.n

@tool("Hail")
def hail(boat: str) -> str:
    """Calls out."""
    return boat.upper()
`,
  runs: {
    Harbour_Fee: [{ length: 2 }, 22],
    Hail: [{ boat: 'tern' }, 'TERN'],
    is_number: [{ text: '2.5' }, 2.5],
  },
};

export const LLAMA_INDEX = {
  file: 'agent.py',
  content: `from llama_index.core.agent.workflow import AgentWorkflow
from llama_index.core.tools import FunctionTool
from llama_index.core.workflow import Context

def area(length: float, width: float) -> float:
    return length * width

async def home_port(ctx: Context) -> str:
    return (await ctx.store.get("state"))["port"]

tools = [FunctionTool.from_defaults(area, name="deck_area", partial_params={"width": 2}), home_port]
workflow = AgentWorkflow.from_tools_or_functions(tools, initial_state={"port": "Oslo"})
`,
  runs: { deck_area: [{ length: 3 }, 6], home_port: [{}, 'Oslo'] },
};

export const SMOLAGENTS = {
  file: 'agent.py',
  content: `from smolagents import CodeAgent, InferenceClientModel, Tool

class Depth(Tool):
    name = "depth"
    description = "Gives the depth."
    inputs = {"port": {"type": "string", "description": "The port."}}
    output_type = "integer"

    def setup(self):
        self.depths = {"Oslo": 9}

    def forward(self, port):
        return self.depths[port]

CodeAgent(tools=[Depth()], model=InferenceClientModel()).run("How deep?")
`,
  runs: { depth: [{ port: 'Oslo' }, 9] },
};

export const GOOGLE_ADK = {
  file: 'agent.py',
  content: `from google.adk.agents import Agent
from google.adk.tools import ToolContext
from google.genai import types

def home_port(prefix: str, tool_context: ToolContext):
    return prefix + tool_context.state["port"]

async def keep(text: str, tool_context: ToolContext):
    await tool_context.save_artifact("log", types.Part.from_bytes(data=text.encode(), mime_type="text/plain"))
    return {"kept": (await tool_context.load_artifact("log")).inline_data.data.decode()}

root_agent = Agent(name="pilot", model="any", tools=[home_port, keep])
`,
  runs: {
    home_port: [{ prefix: 'At ' }, { result: 'At Oslo' }, { context: { port: 'Oslo' } }],
    keep: [{ text: 'Fog' }, { kept: 'Fog' }],
  },
};

const codeTool = (name, typeVersion, parameters) => ({
  name,
  type: '@n8n/n8n-nodes-langchain.toolCode',
  typeVersion,
  parameters,
});

export const N8N = {
  file: 'workflow.json',
  content: JSON.stringify({
    nodes: [
      { name: 'Start', type: 'n8n-nodes-base.manualTrigger' },
      codeTool('Knots', 1.3, {
        jsCode: 'return String(query.kmh / 1.852);',
        specifyInputSchema: true,
        jsonSchemaExample: '{"kmh": 10}',
      }),
      codeTool('Code Tool', 1.1, { name: 'hail', language: 'python', pythonCode: 'return query.upper()' }),
      codeTool('Last Port', 1.2, { jsCode: "return $('Start').first().json.port;" }),
    ],
  }),
  runs: { Knots: [{ kmh: 1.852 }, '1'], hail: [{ query: 'tern' }, 'TERN'] },
};

export const HANDED_ITS_SERVER = {
  file: 'tools.ts',
  content: `import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
export function register(server: McpServer) {
  server.tool('ping', () => ({ content: [{ type: 'text', text: 'pong' }] }));
}
`,
  runs: { ping: [{}, 'pong'] },
};

export const PLAIN = [
  {
    file: 'units.js',
    content: `'use strict';
/** @param {number} feet */
function toMetres(feet) { return feet * 0.3048; }
module.exports = { toMetres };
if (require.main === module) process.exit(0);
`,
    runs: { toMetres: [{ feet: 100 }, 30.48] },
  },
  {
    file: 'units.ts',
    content: 'export class Units {\n  toFeet(fathoms: number) { return fathoms * 6; }\n}\n',
    runs: { toFeet: [{ fathoms: 2 }, 12] },
  },
];

export const BESIDE_DEFINITIONS = {
  file: 'chat.py',
  content: `from openai import OpenAI

def get_depth(port, unit="m"):
    return f"{port} 9{unit}"

def converse():
    tools = [
        {"type": "function", "function": {"name": "get_depth", "description": "Gives the depth.", "strict": False,
            "parameters": {"type": "object", "properties": {"port": {"type": "string"}}}}},
        {"type": "function", "function": {"name": "ask", "parameters": {"type": "object"}}},
    ]
    return get_depth(OpenAI().chat.completions.create(tools=tools))

print(converse())
`,
  runs: { get_depth: [{ port: 'Oslo' }, 'Oslo 9m'] },
};

export const WHOLE_MODULES = [
  {
    file: 'whole.zip',
    content: zipOf({
      'harbour/server.py': `import fastmcp
import fastmcp.exceptions
import rates
from . import boats

server = fastmcp.FastMCP("harbour")

@server.tool
async def quote(boat: boats.Boat, ctx: fastmcp.Context):
    await ctx.info("quoting")
    fee = rates.fee(boat.length)
    if fee < 0:
        raise fastmcp.exceptions.ToolError("No such boat")
    return fee
`,
      'harbour/boats.py': 'from dataclasses import dataclass\n\n@dataclass\nclass Boat:\n    length: float\n',
      'rates.py': 'PER_METRE = 3\ndef fee(length):\n    return length * PER_METRE\n',
    }),
    runs: { quote: [{ boat: { length: 10 } }, 30] },
  },
  {
    file: 'whole.zip',
    content: zipOf({
      'tools.ts': `import * as ai from 'ai';
import zod from 'zod/v3';
import * as rates from './lib';
import round from './lib/round';
import shape from './lib/shape';

export const tool = ai.tool({
  inputSchema: ai.zodSchema(zod.object(shape)),
  execute: ({ length }) => {
    const fee = rates.fee(length);
    return round(fee);
  },
});
`,
      'lib/index.ts': "export { feeFor as fee } from './fees';\n",
      'lib/fees.ts': 'export const feeFor = (length: number) => length * 3;\n',
      'lib/round.ts': 'export default function toWhole(n: number) { return Math.round(n); }\n',
      'lib/shape.ts': "import { z } from 'zod/v3';\nexport default { length: z.number() };\n",
    }),
    runs: { tool: [{ length: 1.1 }, 3] },
  },
  {
    file: 'server.cjs',
    content: `const sdk = require('@modelcontextprotocol/sdk/server/mcp.js');
const { McpError: Refusal } = require('@modelcontextprotocol/sdk/types.js');
const zod = require('zod');
const server = new sdk.McpServer({ name: 'tides' });
for (const tool of ['ebb', 'flood'])
  server.tool(tool, { port: zod.string() }, () => ({ content: [{ type: 'text', text: new Refusal(1, tool).message }] }));
`,
    runs: { flood: [{ port: 'Oslo' }, 'MCP error 1: flood'] },
  },
  {
    file: 'agent.js',
    content: `import { DynamicTool } from '@langchain/core/tools';
const tool = new DynamicTool({ name: 'hail', func: (boat) => boat.toUpperCase() });
`,
    runs: { hail: [{ input: 'tern' }, 'TERN'] },
  },
];
