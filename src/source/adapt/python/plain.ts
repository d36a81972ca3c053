import { readPython } from '../../parameters/python/read.ts';
import { child, itemsOf } from '../../parameters/python/tree.ts';
import type { OwnModules, PlainFile } from '../types.ts';
import { PythonFile } from './file.ts';
import { publicMethodsOf } from './find-tools.ts';
import { limitsOfModules } from './limits.ts';
import { withNamedImports } from './named-imports.ts';
import { importedModules, PythonModule } from './statements.ts';

/** @throws SourceError */
export function plainPython(given: string, others?: OwnModules): PlainFile {
  const { source, imports } = withNamedImports(given, others);
  const module = new PythonModule(source);
  const statements = module.statements();
  const { freeNames } = readPython(source, { formatVersion: 1, name: '', inputSchema: {} });
  const definitions = [...module.values].filter(([, { kind }]) => kind === 'FunctionDefinition');
  const callers = statements.filter(({ node }) => /^(DecoratedStatement|\w+Definition)$/.test(node.kind));
  let file: PythonFile | undefined;
  return {
    functions: definitions.map(([name, definition]) => ({
      name,
      hasParameters: itemsOf(child(definition, 'ParamList')).length > 0,
      isExported: false,
      callers: callers.flatMap(({ defines, uses }) =>
        uses.includes(name) && !defines.includes(name) ? defines : [],
      ),
    })),
    methods: [...module.values].flatMap(([name, value]) =>
      publicMethodsOf(value).map(([method]) => `${name}.${method}`),
    ),
    isScript:
      !!child(module.root, 'ReturnStatement') ||
      [...freeNames.values()].some(({ couldBeInput }) => couldBeInput),
    limits: limitsOfModules(importedModules(statements)),
    extract(name, tools) {
      file ??= new PythonFile(module, { label: 'dotenv', modules: /^dotenv$/ }, [], tools, imports);
      return file.extract(module.values.get(name) ?? module.root);
    },
  };
}
