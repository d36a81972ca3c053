import { withOwnModules, type Syntax } from '../own-modules.ts';
import type { OwnModules } from '../types.ts';
import { JavaScriptModule, type JavaScriptStatement } from './module.ts';

/** `statements` with what they import from the project's other files. */
export function withOwnJavaScript(
  statements: JavaScriptStatement[],
  language: 'javascript' | 'typescript',
  imports: OwnModules | undefined,
): JavaScriptStatement[] {
  const syntax: Syntax<JavaScriptStatement> = {
    statementsOf: (source) =>
      new JavaScriptModule(source, language)
        .statements()
        .filter(
          ({ uses, defines }) => defines.length > 0 || !uses.some((name) => /^(module|exports)$/.test(name)),
        )
        .map((statement) => ({ ...statement, text: statement.text.replace(/^export (default )?/m, '') })),
    alias: ({ local, imported }) => `const ${local} = ${imported};`,
    allowsRepeats: false,
  };
  return withOwnModules(statements, imports, syntax);
}
