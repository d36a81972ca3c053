// The packages that are never downloaded for a tool that points into a file, because the sandbox stands in for them.

/** Those that define tools. They are stand-ins whatever `packages` names. */
export const TOOL_FRAMEWORKS = {
  python:
    /^(agents|crewai|crewai_tools|fastmcp|google\.adk|langchain|langchain_core|langgraph|llama_index|mcp|mcp_types|pydantic_ai|smolagents)(\.|$)/,
  javascript:
    /^(ai|fastmcp|langchain|@ai-sdk\/provider-utils|@anthropic-ai\/claude-(agent-sdk|code)|@langchain\/(core|langgraph)|@mastra\/core|@modelcontextprotocol\/[\w-]+|@openai\/agents(-core)?)(\/|$)/,
};

/** Those that call models, serve HTTP or trace. Naming one under Packages brings the real one. */
export const AROUND_TOOLS = {
  python:
    /^((langchain|langgraph|pydantic_ai|fastmcp)_\w+|anthropic|chainlit|deepagents|fastapi|flask|google\.(genai|generativeai)|gradio|groq|litellm|logfire|ollama|open_webui|openai|sse_starlette|starlette|streamlit|uvicorn|vertexai)(\.|$)/,
  javascript:
    /^(@(ai-sdk|anthropic-ai|hono|langchain|mastra|openai|openrouter)\/[\w-]+|@google\/(genai|generative-ai)|cors|express|fastify|hono|mcp-handler|next|ollama[\w-]*|openai|react|server-only)(\/|$)/,
};
