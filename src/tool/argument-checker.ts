import type { Tool } from './types.ts';

/** Ends the Python of a tool whose framework checked its arguments by their annotations. */
export const ANNOTATIONS_DIRECTIVE = [
  '# Delete the next line to have the schema on the Inputs tab check the arguments too.',
  '# toolwright: check arguments by annotations',
].join('\n');

export function usesZod(javascript: string): boolean {
  return /['"`](zod(\/v[34])?|@kikoyu\/core)['"`]/.test(javascript);
}

export function isCheckedByAnnotations({ language, source = '' }: Tool): boolean {
  return language === 'python' && /^# toolwright: check arguments by annotations\s*$/m.test(source);
}

/** Whether the code's own types may take the place of the input schema. Only running the code shows if they do. */
export function mayCheckItsArguments(tool: Tool): boolean {
  const isScript = tool.language === 'javascript' || tool.language === 'typescript';
  return isScript ? usesZod(tool.source ?? '') : isCheckedByAnnotations(tool);
}
