import { formatJson } from '../../schema/json.ts';
import { draftOf, type Draft } from '../draft.ts';
import type { CodeLanguage } from '../types.ts';
import { AI_EXAMPLES } from './ai-examples.ts';
import { API_DEFINITIONS } from './api-examples.ts';
import { DEFINITIONS, type ExampleDefinition } from './definitions.ts';
import { TESTS } from './tests.ts';

const SOURCES = import.meta.glob<string>('./code/*.{js,ts,py}', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const LANGUAGES: Record<string, CodeLanguage> = { js: 'javascript', ts: 'typescript', py: 'python' };

function exampleOf({ file, description, inputs, arguments: values, more }: ExampleDefinition): Draft {
  const [name = '', extension = ''] = file.split('.');
  const required = Object.keys(inputs).filter((input) => inputs[input]?.default === undefined);
  const inputSchema = { type: 'object', properties: inputs, required };
  const code = { language: LANGUAGES[extension], source: SOURCES[`./code/${file}`] };
  return draftOf(
    { formatVersion: 1, name, description, inputSchema, ...code, tests: TESTS[name], ...more },
    formatJson(values),
  );
}

export const EXAMPLES = [...[...DEFINITIONS, ...API_DEFINITIONS].map(exampleOf), ...AI_EXAMPLES];
export const FIRST_EXAMPLE = exampleOf(DEFINITIONS[0]);
