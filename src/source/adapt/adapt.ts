import { asObject, asText } from '../../schema/json.ts';
import type { CodeLanguage } from '../../tool/types.ts';
import { withLineFeeds } from '../line-ends.ts';
import { literalValue as javaScriptValue } from '../parameters/javascript/literals.ts';
import { literalValue as pythonValue } from '../parameters/python/literals.ts';
import { descendantsOf } from '../parameters/python/tree.ts';
import { adaptToolObjects } from './javascript/adapt.ts';
import { limitsOfScript } from './javascript/limits.ts';
import { JavaScriptModule, nodesIn } from './javascript/module.ts';
import { adaptPlainCode } from './plain.ts';
import { adaptPython } from './python/adapt.ts';
import { PythonModule } from './python/statements.ts';
import type { Adapted, AdaptJob, DefinitionLiteral } from './types.ts';

/** Finds the tools in code from elsewhere, and rewrites each to run here. Runs none of it. @throws SourceError */
export function adapt(job: AdaptJob): Adapted {
  const source = withLineFeeds(job.source);
  switch (job.kind) {
    case 'python':
      return adaptPython(source, job.framework, job.imports);
    case 'tool-objects':
      return adaptToolObjects(source, job.language, job.framework, job.imports);
    case 'plain':
      return adaptPlainCode({ ...job, source });
    case 'literals':
      return { tools: [], problems: [], literals: definitionLiterals(source, job.language) };
    case 'script':
      return { tools: [{ fields: { name: '', source }, notes: limitsOfScript(source) }], problems: [] };
  }
}

/** The objects with a name and a schema that code spells out, as it does to call a provider. @throws SourceError */
function definitionLiterals(source: string, language: CodeLanguage): DefinitionLiteral[] {
  if (language === 'python') {
    const module = new PythonModule(source);
    return descendantsOf(module.root).flatMap((node) => {
      const value = node.kind === 'DictionaryExpression' ? pythonValue(node) : undefined;
      return isDefinition(value) ? { value, line: module.lineOf(node) } : [];
    });
  }
  return nodesIn(new JavaScriptModule(source, language).program).flatMap(({ node }) => {
    const value = node.type === 'ObjectExpression' ? javaScriptValue(node) : undefined;
    return isDefinition(value) ? { value, line: node.loc?.start.line ?? 1 } : [];
  });
}

function isDefinition(value: DefinitionLiteral['value'] | undefined): value is DefinitionLiteral['value'] {
  const { name, parameters, input_schema, inputSchema } = asObject(value);
  const { type } = asObject(parameters ?? input_schema ?? inputSchema);
  return typeof name === 'string' && /^object$/i.test(asText(type));
}
