import { change, limit } from '../../source/adapt/notes.ts';
import { frameworkFormat } from '../code/read.ts';
import adapters from '../code/stand-ins/adapters.js?raw';
import standIns from '../code/stand-ins/mcp_sdk.py?raw';

/** A server written with FastMCP, in either language, or with the official Python SDK. */
export const fastMcp = frameworkFormat({
  timeoutMs: Infinity,
  python: {
    label: 'the MCP server',
    sign: /^[ \t]*((from|import) (fastmcp|mcp\.server)\b|@\w*(mcp|server)\w*\.(call_)?tool\b)/m,
    modules: /^(fastmcp|mcp)\b/,
    marks: ['decorator', 'call', 'tool-list', 'listed'],
    showsWholeDocstring: true,
    checksByAnnotations: true,
    preparation: 'lifespan',
    standIns,
    injections: [
      {
        parameter: /: ?["']?(Optional\[|\w+\.)?Context\b/,
        value: 'Context()',
        note: change(
          'is not an input. What it logs, and its progress, go to the logs, and its state is context.',
        ),
        attributes: [
          'debug',
          'info',
          'warning',
          'error',
          'log',
          'report_progress',
          'get_state',
          'set_state',
          'request_id',
          'session_id',
          'client_id',
          'lifespan_context',
          'request_context',
        ],
      },
      {
        parameter: /\b(Depends|Resolve|Current[A-Z]\w+|Progress)\(/,
        note: limit('came from the server, and has no value here.'),
      },
    ],
    ignoredOptions: {
      exclude_args: 'a model sees those parameters too.',
      auth: 'anyone who has the tool can call it.',
      task: 'the caller waits for the result.',
    },
  },
  javascript: {
    label: 'FastMCP',
    sign: /["']fastmcp["']/,
    modules: /^fastmcp$/,
    makers: [],
    registrars: ['addTool'],
    replacement: { module: 'ai', exports: ['tool'] },
    standIns: adapters,
    adapters: [
      {
        name: 'fromFastMcp',
        when: 'always',
        note: 'fromFastMcp sends what it logs, and its progress, to the logs.',
      },
    ],
  },
});
