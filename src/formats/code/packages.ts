/** The frameworks are replaced, so they are never installed. */
const FRAMEWORKS =
  /^(fastmcp|mcp|langchain[\w-]*|langgraph|openai-agents|open[_-]webui|fastapi|uvicorn|aiohttp|asyncio|python-dotenv)(?![\w.-])/i;

/** What a Python file asks for: in Open WebUI's front matter, in a script block (PEP 723), or of FastMCP. */
export function packagesOf(source: string): string[] {
  const frontMatter = /^\s*"""([^]*?)"""/.exec(source)?.[1] ?? '';
  const line = /^[ \t]*requirements:(.*)/m.exec(frontMatter)?.[1] ?? '';
  // A comma also stands between two bounds, and between extras.
  const listed = line.split(/,(?! ?[<>=!~])(?![\w, -]{0,100}\])/);
  const block = /\bdependencies ?= ?\[((?:[\s#,]|"[^"\n]*"|'[^'\n]*'){0,2000})\]/.exec(source)?.[1] ?? '';
  const quoted = Array.from(block.matchAll(/(["'])(.*?)\1/g), ([, , requirement = '']) => requirement);
  const requirements = [...listed, ...quoted].map((requirement) => requirement.trim());
  return [...new Set(requirements)].filter(
    (requirement) => /^\w/.test(requirement) && !FRAMEWORKS.test(requirement),
  );
}
