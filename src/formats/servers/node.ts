import type { WritableFormat } from '../writable.ts';

export const nodeServer: WritableFormat = {
  label: 'Node server',
  group: 'MCP servers',
  summary: 'A project that serves JavaScript and TypeScript tools to any MCP client. It is no sandbox.',
  prefersPublished: true,
  write: async (tools) => (await import('./node-project.ts')).writeNodeProject(tools),
};
