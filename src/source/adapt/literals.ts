import { asObject, asText } from '../../schema/json.ts';
import type { CodeLanguage } from '../../tool/types.ts';
import { literalValue as javaScriptValue } from '../parameters/javascript/literals.ts';
import { literalValue as pythonValue } from '../parameters/python/literals.ts';
import { descendantsOf } from '../parameters/python/tree.ts';
import { JavaScriptModule, nodesIn } from './javascript/module.ts';
import { PythonModule } from './python/statements.ts';
import type { Literal } from './types.ts';

/** The objects with a name and a schema that code spells out, as it does to call a provider. @throws SourceError */
export function definitionLiterals(source: string, language: CodeLanguage): Literal[] {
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

function isDefinition(value: Literal['value'] | undefined): value is Literal['value'] {
  const { name, parameters, input_schema, inputSchema } = asObject(value);
  const { type } = asObject(parameters ?? input_schema ?? inputSchema);
  return typeof name === 'string' && /^object$/i.test(asText(type));
}
