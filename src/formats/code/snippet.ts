// Code that came by itself, as a project of one file.
import { TOOL_FRAMEWORKS } from '../../schema/framework-modules.ts';
import { baseNameOf } from '../../schema/paths.ts';
import { STANDARD_MODULES } from '../../source/python-standard-modules.ts';
import { pathProblem } from '../../tool/check-files.ts';
import type { CodeLanguage } from '../../tool/types.ts';
import { SOURCE_ENDINGS } from '../project/layout.ts';
import type { SourceFile } from '../types.ts';

/** A manual's snippet often leaves out what its earlier ones had: a use, the name that it lacks, and what defines that. */
const LEFT_OUT: Record<'python' | 'javascript', [use: RegExp, name: string, lines: string][]> = {
  python: [
    [/^@mcp\.tool\b/m, 'mcp', 'from fastmcp import FastMCP\nmcp = FastMCP()'],
    [/^@server\.tool\b/m, 'server', 'from fastmcp import FastMCP\nserver = FastMCP()'],
    [/^@tool\b/m, 'tool', 'from langchain_core.tools import tool'],
    [/^@function_tool\b/m, 'function_tool', 'from agents import function_tool'],
  ],
  javascript: [
    [/(?<![\w.])createTool\s*\(\s*\{/, 'createTool', "import { createTool } from '@kikoyu/core';"],
    [/(?<![\w.])tool\s*\(\s*\{/, 'tool', "import { tool } from 'ai';"],
    [/\b(parameters|inputSchema): z\./, 'z', "import { z } from 'zod';"],
  ],
};

export function pathOf({ name, text }: SourceFile, language: CodeLanguage): string {
  const base = baseNameOf(name.replaceAll('\\', '/'));
  const [, stem, ending] = /^(.+?)(\.py|\.[cm]?[jt]s)?(?:x|\.txt)?$/i.exec(base) ?? [];
  const usual = /\b(fastmcp|mcp\.server|modelcontextprotocol)/.test(text) ? 'server' : 'tools';
  // Python would import the file in place of the module that it is named after.
  const hides =
    language === 'python' && stem && (STANDARD_MODULES.has(stem) || TOOL_FRAMEWORKS.python.test(stem));
  const path = `${stem ?? usual}${hides ? '_tools' : ''}${ending?.toLowerCase() ?? SOURCE_ENDINGS[language]}`;
  return pathProblem(path) ? usual + SOURCE_ENDINGS[language] : path;
}

/** The lines to put before it. */
export function linesLeftOut(text: string, language: CodeLanguage): string[] {
  const defines = (name: string): boolean =>
    new RegExp(
      `\\b(import|def|function|const|let|var)\\b[^;=]{0,500}?(?<![@.])\\b${name}\\b(?![.(]\\s*[{\\w])|^[ \\t]*${name}\\b[^=(\\n]*=|import \\*`,
      'm',
    ).test(text.replace(/^@.*/gm, ';'));
  return LEFT_OUT[language === 'python' ? 'python' : 'javascript'].flatMap(([use, name, lines]) =>
    use.test(text) && !defines(name) ? lines : [],
  );
}
