import { change } from '../notes.ts';
import type { AdaptedTool, JavaScriptFramework } from '../types.ts';
import type { JavaScriptFile } from './file.ts';
import { statementsIn, type JavaScriptModule } from './module.ts';

/** The tools that are top-level classes, such as those that extend LangChain's `StructuredTool`. */
export function toolClasses(
  { program }: JavaScriptModule,
  file: JavaScriptFile,
  { baseClasses = [] }: JavaScriptFramework,
): AdaptedTool[] {
  return program.body.flatMap((statement) => {
    const node = ('declaration' in statement && statement.declaration) || statement;
    if (node.type !== 'ClassDeclaration' || node.superClass?.type !== 'Identifier' || !node.id) return [];
    if (!baseClasses.includes(node.superClass.name)) return [];
    const { name } = node.id;
    const { source, notes, probe } = file.extract(
      [],
      statementsIn(`${file.factory}({ ...fromToolClass(new ${name}()) });`),
    );
    return {
      fields: { name, source },
      notes: [
        ...notes,
        change(`Added a line at the end, which makes a ${name} with no arguments and calls it.`),
      ],
      probe: { ...probe, makesSeveral: false },
    };
  });
}
