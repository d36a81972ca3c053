import { javascriptLanguage, typescriptLanguage } from '@codemirror/lang-javascript';
import { json } from '@codemirror/lang-json';
import { pythonLanguage } from '@codemirror/lang-python';
import { indentUnit } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { Tool } from '../../../tool/types.ts';
import { instructionSupport } from './instruction.ts';
import type { EditorLanguage } from './types.ts';

/** Code gets the bare languages, since its completions come from a language service. */
export function languageSupport(language: EditorLanguage, tool?: () => Tool): Extension {
  if (language === 'text') return EditorView.lineWrapping;
  if (language === 'instruction') return [EditorView.lineWrapping, tool ? instructionSupport(tool) : []];
  if (language === 'json') return [json(), EditorView.lineWrapping];
  if (language === 'python') return [pythonLanguage, indentUnit.of('    ')];
  return [language === 'typescript' ? typescriptLanguage : javascriptLanguage, indentUnit.of('  ')];
}
