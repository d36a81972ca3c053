import { draftOf, type Draft } from './draft.ts';
import type { CodeLanguage } from './types.ts';

const HINT = 'Each input on the Inputs tab fills the parameter of the same name.';

const SOURCES: Record<CodeLanguage, string> = {
  javascript: `// ${HINT}\nfunction main(name) {\n  return { greeting: \`Hello, \${name}!\` };\n}\n`,
  typescript: `// ${HINT}\nfunction main(name: string): { greeting: string } {\n  return { greeting: \`Hello, \${name}!\` };\n}\n`,
  python: `# ${HINT}\ndef main(name: str) -> dict:\n    return {"greeting": f"Hello, {name}!"}\n`,
};

/** A new tool that already runs. */
export function starterDraft(language: CodeLanguage): Draft {
  const inputSchema = {
    type: 'object',
    properties: { name: { type: 'string', description: 'Who to greet.' } },
    required: ['name'],
  };
  const source = SOURCES[language];
  return draftOf(
    {
      formatVersion: 1,
      name: 'new_tool',
      description: '',
      inputSchema,
      outputSchema: { type: 'object' },
      language,
      source,
    },
    '{\n  "name": "world"\n}',
  );
}

export function isStarterSource(source: string | undefined): boolean {
  return !source || Object.values(SOURCES).includes(source);
}

export function starterSource(language: CodeLanguage): string {
  return SOURCES[language];
}
