import { javascript } from '@codemirror/lang-javascript';
import { json } from '@codemirror/lang-json';
import { python } from '@codemirror/lang-python';
import { indentUnit } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { Tool } from '../../../tool/types.ts';
import { completeInputs } from './completion.ts';
import { instructionSupport } from './instruction.ts';
import type { EditorLanguage } from './types.ts';

export function languageSupport(language: EditorLanguage, tool?: () => Tool): Extension {
  if (language === 'text') return EditorView.lineWrapping;
  if (language === 'instruction') return [EditorView.lineWrapping, tool ? instructionSupport(tool) : []];
  if (language === 'json') return [json(), EditorView.lineWrapping];
  const support = language === 'python' ? python() : javascript({ typescript: language === 'typescript' });
  return [
    support,
    indentUnit.of(language === 'python' ? '    ' : '  '),
    tool ? support.language.data.of({ autocomplete: completeInputs(tool, language) }) : [],
  ];
}
