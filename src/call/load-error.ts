// What would fail every call of a tool, found without running it.
import { findModule, type ProjectCode } from '../runtime/javascript/project-code.ts';
import { isRelative } from '../schema/paths.ts';
import { checkTool } from '../tool/check.ts';
import type { RunError, Tool } from '../tool/types.ts';
import { linkTool } from './compiler.ts';
import { hasCode } from './engines.ts';
import { findModuleError, findSyntaxError } from './page-engines.ts';

export async function findLoadError(given: Tool): Promise<RunError | undefined> {
  const checked = checkTool(given);
  if (!checked.ok)
    return { kind: 'unavailable', message: checked.error.map(({ message }) => message).join(' ') };
  const tool = checked.value;
  if (!hasCode(tool)) return undefined;
  const syntaxError = (await findModuleError(tool)) ?? (await findSyntaxError(tool));
  return syntaxError ?? (tool.language === 'python' ? undefined : findImportError(tool));
}

async function findImportError(tool: Tool): Promise<RunError | undefined> {
  const linked = await linkTool(tool);
  if (!linked.ok) return linked.error;
  const { program } = linked.value;
  const project: ProjectCode = linked.value.project ?? { files: {}, modules: {} };
  // A set's iterator also visits what is added on the way.
  const loaded = new Set(['']);
  for (const from of loaded) {
    const imports = (from === '' ? program : project.modules[from])?.imports ?? [];
    // A `require` may be there to try for a file that is optional.
    const needed = imports.filter(({ kind, isCertain }) => kind === 'import' && isCertain);
    for (const { specifier } of needed.filter((each) => isRelative(each.specifier))) {
      const { path, error } = findModule(project, from, specifier);
      if (error) return error;
      loaded.add(path);
    }
  }
  return undefined;
}
