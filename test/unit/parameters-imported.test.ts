import { expect, it } from 'vitest';
import { analyzeSource } from '../../src/source/parameters/analyze.ts';
import {
  AGENTS_PYTHON,
  FASTMCP_PROJECT,
  LANGCHAIN_PYTHON,
  MCP_PYTHON,
  OPEN_WEBUI,
} from '../support/origins.ts';
import { read } from './imported.ts';

const FILES = [AGENTS_PYTHON, FASTMCP_PROJECT, LANGCHAIN_PYTHON, MCP_PYTHON, OPEN_WEBUI].flat();

it.each(FILES)(
  'the tools of $file keep their inputs when they follow their code',
  async ({ file, content }) => {
    const tools = (await read(content, file)).tools.filter(({ source }) => source);
    expect(tools).not.toEqual([]);
    for (const tool of tools) {
      const { fields, drift } = analyzeSource(tool).value.followed;
      expect([fields.inputSchema, drift], tool.name).toEqual([tool.inputSchema, []]);
    }
  },
);
