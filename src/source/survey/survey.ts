import { languageOfFile, modulesAmong } from '../../tool/files.ts';
import { FileSet } from '../files/file-set.ts';
import { SourceError } from '../javascript/parse.ts';
import { surveyJavaScript } from './javascript.ts';
import { PythonModule } from './python/module.ts';
import { surveyPython } from './python/survey.ts';
import type { Survey, SurveyJob } from './types.ts';

/** Reads each of a project's modules, and runs none. */
export function survey({ files }: SurveyJob): Survey[] {
  const set = new FileSet(files);
  const errors = new Map<string, Survey['error']>();
  function attempt<Value>(path: string, read: () => Value): Value[] {
    try {
      return [read()];
    } catch (error) {
      if (!(error instanceof SourceError || error instanceof RangeError)) throw error;
      const line = error instanceof SourceError ? error.line : undefined;
      errors.set(path, {
        message: line ? `SyntaxError: ${error.message}` : 'The code is nested too deeply to be read.',
        line,
      });
      return [];
    }
  }

  const python = modulesAmong(files, 'python').flatMap(([path, text]) =>
    attempt(path, () => new PythonModule(path, text)),
  );
  const imported = (module: PythonModule): PythonModule[] => {
    const used = new Set(set.usedBy({ language: 'python', entry: `${module.path}:` }));
    return python.filter((other) => other !== module && used.has(other.path));
  };
  return [
    ...python.flatMap((module) => attempt(module.path, () => surveyPython(module, imported(module)))),
    ...modulesAmong(files, 'javascript').flatMap(([path, text]) =>
      attempt(path, () => surveyJavaScript(path, text, languageOfFile(path) === 'typescript')),
    ),
    ...Array.from(errors, ([path, error]) => ({
      path,
      error,
      declarations: [],
      isScript: false,
      literals: [],
    })),
  ];
}
