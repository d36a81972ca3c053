import { pythonImports } from '../../source/python-imports.ts';

/** The frameworks are replaced, so they are never installed. */
const FRAMEWORKS =
  /^(fastmcp|mcp|langchain[\w-]*|langgraph|openai-agents|open[_-]webui|fastapi|uvicorn|aiohttp|(python-)?dotenv)(?![\w.-])/i;
/** Parts of Python that people list too. PyPI has nothing of that name, or something stale. */
const STANDARD =
  /^(asyncio|base64|dataclasses|datetime|json|logging|math|os|pathlib|random|re|sqlite3|time|typing|urllib|uuid)$/i;

/** What a Python file asks for: in Open WebUI's front matter, in a script block (PEP 723), or of FastMCP. */
function packagesOf(source: string): string[] {
  const frontMatter = /^\s*"""([^]*?)"""/.exec(source)?.[1] ?? '';
  const line = /^[ \t]*requirements:(.*)/m.exec(frontMatter)?.[1] ?? '';
  // A comma also stands between two bounds, and between extras.
  const listed = line.split(/,(?! ?[<>=!~])(?![\w, -]{0,100}\])/);
  const block = /\bdependencies ?= ?\[((?:[\s#,]|"[^"\n]*"|'[^'\n]*'){0,2000})\]/.exec(source)?.[1] ?? '';
  const quoted = Array.from(block.matchAll(/(["'])(.*?)\1/g), ([, , requirement = '']) => requirement);
  const requirements = [...listed, ...quoted].map((requirement) => requirement.trim());
  return [...new Set(requirements)].filter(
    (requirement) => /^\w/.test(requirement) && !FRAMEWORKS.test(requirement) && !STANDARD.test(requirement),
  );
}

/** A tool does without a package that the file imports only for other tools, since one that is missing fails a run. */
export function packagesIn(file: string): (toolSource: string) => string[] {
  const wordsIn = (source: string): Set<string> =>
    new Set(pythonImports(source).flatMap((module) => module.toLowerCase().split(/[._]/)));
  const [packages, inFile] = [packagesOf(file), wordsIn(file)];
  return (toolSource) => {
    const inTool = wordsIn(toolSource);
    return packages.filter((requirement) => {
      const words = /^[\w.-]*/.exec(requirement.toLowerCase())?.[0].split(/[._-]/) ?? [];
      return words.some((word) => inTool.has(word)) || !words.some((word) => inFile.has(word));
    });
  };
}
