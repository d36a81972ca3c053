import { ANNOTATIONS_DIRECTIVE } from '../../../tool/argument-checker.ts';
import { ancestorsOf, child, type Node } from '../../parameters/python/tree.ts';
import { PythonTypes } from '../../parameters/python/types.ts';
import { objectOf } from '../../parameters/schemas.ts';
import { change, limit, noteOn, notesOnOptions } from '../notes.ts';
import type { Adapted, AdaptedTool, OwnModules, PythonFramework } from '../types.ts';
import { PythonFile } from './file.ts';
import { findTools, handlerName, nameOf, type PythonTool } from './find-tools.ts';
import { withNamedImports } from './named-imports.ts';
import { fieldsFromOptions, SCHEMA_OPTIONS, schemaIn } from './options.ts';
import { valuesWithOwn } from './own-modules.ts';
import { notesOnInjected, parametersOf, wrapperFor } from './parameters.ts';
import { prepare } from './preparation.ts';
import { PythonModule, topStatementOf } from './statements.ts';
import { unnest } from './unnest.ts';

/** What the tools of one file have in common. */
interface Surroundings {
  module: PythonModule;
  /** With those of the project's other files. */
  values: Map<string, Node>;
  framework: PythonFramework;
  found: PythonTool[];
  fileFor: (tool: PythonTool) => PythonFile;
}

/** @throws SourceError */
export function adaptPython(given: string, framework: PythonFramework, others?: OwnModules): Adapted {
  const { source, imports } = withNamedImports(given, others, framework.modules);
  const written = new PythonModule(source);
  const holders = functionsHoldingTools(written);
  const module = holders.length > 0 ? new PythonModule(unnest(source, holders)) : written;
  const found = findTools(module, framework.marks);
  const fileFor = filesOf(module, framework, found, imports);
  const surroundings = { module, values: valuesWithOwn(module, imports), framework, found, fileFor };
  const moved = noteOn(
    holders.map((holder) => nameOf(child(holder, 'FunctionDefinition') ?? holder)),
    (list) => change(`Moved the body of ${list} to the top level. Its parameters have no value here.`),
  );

  const result: Adapted = { tools: [], problems: [] };
  for (const tool of found) {
    const adapted = adaptTool(tool, surroundings);
    if (typeof adapted === 'string') result.problems.push(`Line ${module.lineOf(tool.node)}: ${adapted}`);
    else result.tools.push({ ...adapted, notes: [...moved, ...adapted.notes] });
  }
  return result;
}

function functionsHoldingTools({ root }: PythonModule): Node[] {
  const isTool = ({ kind, text }: Node): boolean =>
    kind === 'DecoratedStatement' && /^@(\w+\.)*(\w+_)?tool\b/m.test(text.slice(0, text.search(/\bdef /)));
  return root.children.filter((statement) => {
    const definition = child(statement, 'FunctionDefinition') ?? statement;
    const body = definition.kind === 'FunctionDefinition' ? child(definition, 'Body') : undefined;
    const handler = body && handlerName(body);
    return body?.children.some((each) => isTool(each) || (handler && nameOf(each) === handler));
  });
}

/** The file without the framework's decorators, and for a method without the tools beside it. */
function filesOf(
  module: PythonModule,
  framework: PythonFramework,
  found: PythonTool[],
  imports: OwnModules | undefined,
): (tool: PythonTool) => PythonFile {
  const marks = new Set(found.filter(({ mark }) => mark === 'decorator').map(({ node }) => node));
  const decorators = module.root.children.flatMap(({ children }) =>
    children.filter(({ kind }) => kind === 'Decorator'),
  );
  const ownerOf = (decorator: Node): string => decorator.children[1]?.text ?? '';
  const isMark = (node: Node): boolean => marks.has(node) || /^@\w+\.call_tool\b/.test(node.text);
  const servers = new Set(decorators.filter(isMark).map(ownerOf));
  const cuts = decorators.filter((decorator) => servers.has(ownerOf(decorator)));
  const launchers = [...servers, ...found.map(({ owner, definition }) => nameOf(owner ?? definition))];
  const shared = new PythonFile(module, framework, cuts, launchers, imports);

  const mentioned = new Set(module.source.match(/(?<=[."'])\w+/g));
  return (tool) => {
    if (tool.mark !== 'tools-class') return shared;
    const others = found.flatMap(({ name, definition }) => {
      if (!definition || name === tool.name || mentioned.has(name)) return [];
      return definition.parent?.kind === 'DecoratedStatement' ? definition.parent : definition;
    });
    return new PythonFile(module, framework, others, launchers, imports);
  };
}

/** Gives the reason, if the tool cannot be read. */
function adaptTool(
  tool: PythonTool,
  { module, values, framework, found, fileFor }: Surroundings,
): AdaptedTool | string {
  const { definition, owner, callable, options } = tool;
  const declared = fieldsFromOptions(tool, values, framework.showsWholeDocstring === true);
  const notes = notesOnOptions([...options.keys()], framework);
  if (!declared.name) return 'A tool was left out, because its name is only known when the code runs.';
  if (!declared.inputSchema && SCHEMA_OPTIONS.some((key) => options.has(key)))
    notes.push(limit('Its schema is only known when the code runs. Check the inputs.'));

  // LangChain's plain `Tool` takes one text.
  if (callable && !isNested(callable) && (declared.inputSchema || /^Tool\b/.test(tool.node.text))) {
    const [own, passed] = declared.inputSchema
      ? ['**arguments', '**arguments']
      : ['*, tool_input', 'tool_input'];
    const extracted = fileFor(tool).extract(
      undefined,
      `def call_tool(${own}):\n    return (${callable.text})(${passed})`,
    );
    const inputSchema = objectOf([{ name: 'tool_input', schema: { type: 'string' }, isRequired: true }]);
    return {
      fields: { inputSchema, ...declared, ...extracted.fields, entry: 'call_tool' },
      notes: [...extracted.notes, ...notes],
    };
  }
  if (definition?.kind === 'ClassDefinition' || (!definition && declared.inputSchema)) {
    const inputSchema = declared.inputSchema ?? schemaIn(definition, values);
    notes.push(limit('No function for it was found in the file, so it is a definition without code.'));
    return { fields: { ...declared, ...(inputSchema && { inputSchema }) }, notes };
  }
  if (!definition) return `${declared.name} was left out: its code is not a named function of this file.`;
  if (isNested(owner ?? definition))
    return `${declared.name} was left out: it is inside ${nameOf(topStatementOf(definition)) || 'a block'}. Move it to the top level.`;

  const name = nameOf(definition);
  const callee = owner ? `instance_of(${nameOf(owner)}).${name}` : name;
  const file = fileFor(tool);
  const bare = file.extract(definition);
  const prepared = prepare(callee, bare.fields.source ?? '', module, found, framework);
  const notesOnPrepared = prepared ? [prepared.note] : [];
  if (tool.mark === 'tool-list') {
    const toolName = JSON.stringify(declared.name);
    const passed =
      name === handlerName(module.root)
        ? `Context(), CallToolRequestParams(name=${toolName}, arguments=tool_arguments)`
        : `${toolName}, tool_arguments`;
    const adapter = `def call_listed_tool(tool_arguments):\n    return ${prepared?.callee ?? callee}(${passed})`;
    const extracted = file.extract(definition, adapter);
    return {
      fields: { ...declared, ...extracted.fields, entry: 'call_listed_tool' },
      notes: [...extracted.notes, ...notesOnPrepared, ...notes],
    };
  }

  const parameters = parametersOf(definition, new PythonTypes(values), framework.injections);
  const inputs = parameters.filter(({ injection }) => !injection).map(({ field }) => field);
  // The calling rules would give all the arguments to the `input` of a function with one of these names.
  const isDirect =
    !owner && !prepared && inputs.length === parameters.length && name !== 'run' && name !== 'execute';
  const entry = isDirect ? name : `call_${name.replace(/^_/, '')}`;
  const extracted = isDirect
    ? bare
    : file.extract(definition, wrapperFor(entry, prepared?.callee ?? callee, parameters));
  const fields = { inputSchema: objectOf(inputs), ...declared, ...extracted.fields, entry };
  const isAnnotated = framework.checksByAnnotations && !SCHEMA_OPTIONS.some((key) => options.has(key));
  return {
    fields: isAnnotated ? checkedByAnnotations(fields) : fields,
    notes: [...extracted.notes, ...notesOnInjected(definition, parameters), ...notesOnPrepared, ...notes],
  };
}

/** The record of the schema shows later whether a person has changed it. */
function checkedByAnnotations(fields: AdaptedTool['fields']): AdaptedTool['fields'] {
  const source = `${fields.source?.trimEnd()}\n\n\n${ANNOTATIONS_DIRECTIVE}\n`;
  return { ...fields, source, parsed: { inputSchema: structuredClone(fields.inputSchema) } };
}

function isNested(definition: Node): boolean {
  return ancestorsOf(definition).some(({ kind }) => kind === 'Body');
}
