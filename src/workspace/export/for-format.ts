import type { Tool } from '../../tool/types.ts';

/** A server does not read its tools' code, so it must get the defaults that the code has now. */
export async function toolsForFormat(tools: Tool[], formatName: string): Promise<Tool[]> {
  if (!formatName.startsWith('mcp-server')) return tools;
  const { followCode } = await import('../../call/follow-code.ts');
  return Promise.all(tools.map(async (tool) => (await followCode(tool)).tool));
}
