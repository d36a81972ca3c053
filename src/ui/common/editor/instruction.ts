import type { CompletionSource } from '@codemirror/autocomplete';
import { EditorState, type Extension } from '@codemirror/state';
import { Decoration, EditorView, MatchDecorator, ViewPlugin, placeholder } from '@codemirror/view';
import { describeField } from '../../../schema/form.ts';
import { instructionInputs, mentionPattern, nameIn } from '../../../tool/instruction.ts';
import type { Tool } from '../../../tool/types.ts';

const INPUT_NAME = Decoration.mark({ class: 'cm-input-name' });

const look = EditorView.theme({
  '.cm-input-name': { borderRadius: '3px', background: 'var(--accent-soft)', color: 'var(--accent)' },
  '.cm-placeholder': { color: 'var(--text-muted)' },
});

/** Prose in which the names that will be replaced are marked, and completed. */
export function instructionSupport(tool: () => Tool): Extension {
  const prose = { autocomplete: completeNames(tool), closeBrackets: { brackets: [] } };
  return [
    markNames(tool),
    look,
    EditorState.languageData.of(() => [prose]),
    placeholder('Say what to do with the inputs, and how to handle what is missing or unclear.'),
  ];
}

function markNames(tool: () => Tool): Extension {
  function marks(view: EditorView): ReturnType<MatchDecorator['createDeco']> {
    const inputs = instructionInputs(tool());
    return new MatchDecorator({
      regexp: mentionPattern(tool()),
      decoration: ([mention]) => (inputs.has(nameIn(mention, inputs)) ? INPUT_NAME : null),
    }).createDeco(view);
  }
  return ViewPlugin.define(
    (view) => ({
      decorations: marks(view),
      // At every update, since the names may have changed as well as the text.
      update() {
        this.decorations = marks(view);
      },
    }),
    { decorations: ({ decorations }) => decorations },
  );
}

/** Only names that start with the word: looser matches would pop up all through a sentence. */
function completeNames(currentTool: () => Tool): CompletionSource {
  return (context) => {
    const word = context.matchBefore(/[\p{L}\p{N}_]*/u);
    if (!word || (word.text.length < 2 && !context.explicit)) return null;
    const tool = currentTool();
    const options = [...instructionInputs(tool)]
      .filter(([name]) => name.startsWith(word.text) && name !== word.text)
      .map(([label, schema]) => {
        const { typeLabel, description } = describeField(schema, tool.inputSchema);
        return { label, detail: typeLabel, info: description || undefined };
      });
    return { from: word.from, options, filter: false };
  };
}
