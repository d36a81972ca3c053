import { withFileAsSource } from '../../tool/entry.ts';
import { languageOfFile } from '../../tool/files.ts';
import { inputNames } from '../../tool/inputs.ts';
import type { EntryPoint } from '../../tool/program.ts';
import type { Tool } from '../../tool/types.ts';
import { entryPointOf } from '../entry-point.ts';

/** All that compiling a tool depends on. */
export interface SourceUnit {
  language: 'javascript' | 'typescript';
  source: string;
  toolName: string;
  entry: string | undefined;
  inputNames: string[];
  /** For a tool that points into a file, whose text `source` then is. */
  entryPoint?: EntryPoint;
}

export function sourceUnitOf(tool: Tool): SourceUnit {
  const { source = '', name: toolName, entry } = withFileAsSource(tool);
  const entryPoint = entryPointOf(tool);
  const isTypeScript = (entryPoint ? languageOfFile(entryPoint.path) : tool.language) === 'typescript';
  const language = isTypeScript ? 'typescript' : 'javascript';
  return { language, source, toolName, entry, inputNames: inputNames(tool), entryPoint };
}
