import type { Completion, CompletionSource } from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import { describeField } from '../../../schema/form.ts';
import { declaredInputs } from '../../../schema/references.ts';
import { inputVariables } from '../../../source/variables.ts';
import { inputNames } from '../../../tool/inputs.ts';
import type { CodeLanguage, Tool } from '../../../tool/types.ts';

const PROVIDED: Completion[] = [
  { label: 'input', detail: 'object', info: 'All the inputs that were given.' },
  { label: 'context', detail: 'object', info: 'Private to tools; never sent to a model.' },
  { label: 'memory', detail: 'object', info: 'get_content, set_content and delete_content.' },
  { label: 'env', detail: 'object', info: 'Variables.' },
];

const JAVASCRIPT_GLOBALS: Completion[] = [
  { label: 'fetch', detail: 'function', info: 'Makes a request to an allowed host.' },
  {
    label: 'require',
    detail: 'function',
    info: 'Loads a file of the project, an npm package or a module of Node.',
  },
  ...`AbortController AbortSignal Blob Buffer FormData Headers Intl TextDecoder TextEncoder URL URLSearchParams atob btoa
    console crypto performance setTimeout structuredClone`
    .split(/\s+/)
    .map((label) => ({ label, boost: -1 })),
];

const NOT_CODE = /String|Comment|RegExp/;

/** Offers the tool's inputs: as `name` and `$name`, and as keys after `input.`, `input["` and `input.get("`. */
export function completeInputs(currentTool: () => Tool, language: CodeLanguage): CompletionSource {
  const beforeKey = language === 'python' ? /\binput(\[|\.get\()["'][\w$-]*/ : /\binput(\??\.|\[["'])[\w$-]*/;

  const provided = language === 'python' ? PROVIDED : [...PROVIDED, ...JAVASCRIPT_GLOBALS];

  return (context) => {
    const tool = currentTool();
    const schemas = declaredInputs(tool.inputSchema);
    const option = (label: string, input: string): Completion => {
      const { typeLabel, description } = describeField(schemas.get(input) ?? {}, tool.inputSchema);
      return { label, detail: typeLabel, info: description || undefined, boost: 2 };
    };

    const key = context.matchBefore(beforeKey);
    if (key) {
      const isDotted = !/["']/.test(key.text);
      const names = inputNames(tool).filter((name) => !isDotted || /^[A-Za-z_$][\w$]*$/.test(name));
      return {
        from: key.from + key.text.search(/[\w$-]*$/),
        options: names.map((name) => option(name, name)),
      };
    }

    const word = context.matchBefore(/\.?[\p{L}\d_$]*/u);
    if (!word || word.text.startsWith('.') || (word.text === '' && !context.explicit)) return null;
    if (NOT_CODE.test(syntaxTree(context.state).resolveInner(context.pos, -1).name)) return null;
    const variables = [...inputVariables(inputNames(tool), language)];
    // One spelling at a time, so that each input is listed once.
    const wanted = variables.filter(([variable]) => variable.startsWith('$') === word.text.startsWith('$'));
    return {
      from: word.from,
      options: [...wanted.map(([variable, input]) => option(variable, input)), ...provided],
    };
  };
}
