import { codeOf } from '../../../../tool/files.ts';
import { reviewName } from '../../review-name.ts';
import { lines, objectOf, paragraphs, quote } from '../literals.ts';
import type { ConvertedTool, Framework } from '../types.ts';
import { CONVERSATION, expanded, isFunctionTool, loadedFirst, MainFile } from './main-file.ts';

const WITH_CONTEXT = `/** Hands a tool the conversation's context, and not its metadata or its memory. */
  function withContext<Tool>(given: Tool): Tool {
    const execute = (input: unknown, options: any) => {
      const conversation = options.experimental_context ?? {};
      return (given as any).execute(input, { ...options, experimental_context: (conversation.context ??= {}) });
    };
    return { ...given, execute };
  }`;

export const aiSdk: Framework = {
  id: 'ai-sdk',
  modules: /^ai$/,
  main: 'tools.ts',
  packages: ['ai'],

  review: reviewName,

  write(tools, _name, support) {
    const file = new MainFile(support);
    const isNarrowed = ({ tool, code }: ConvertedTool): boolean =>
      support.has('conversation') && code.kind === 'tool' && codeOf(tool).includes('experimental_context');
    const entries = tools.map((each) => {
      const made = toolOf(each, file);
      return [each.tool.name, isNarrowed(each) ? `withContext(${made})` : made] as const;
    });
    const sendsContent = tools.some((each) => each.support.has('content'));
    const conversion = sendsContent && modelOutput(file);
    return paragraphs(
      file.imports(...loadedFirst(tools)),
      `export const tools = ${expanded(objectOf(entries))};`,
      conversion,
      tools.some(isNarrowed) && WITH_CONTEXT,
    );
  },

  usage: (_name, hasConversation) =>
    paragraphs(
      lines(
        '```ts',
        "import { generateText, stepCountIs } from 'ai';",
        "import { tools } from './tools.ts';",
      ),
      hasConversation && CONVERSATION,
      lines(
        'const { text } = await generateText({',
        '  model, // from any provider of the AI SDK',
        '  tools,',
        '  stopWhen: stepCountIs(5),',
        "  prompt: 'What can you do?',",
        hasConversation && '  experimental_context: conversation,',
        '});',
        '```',
      ),
    ),
};

function toolOf(converted: ConvertedTool, file: MainFile): string {
  if (!isFunctionTool(converted)) return converted.code.kind === 'tool' ? file.ownTool(converted.code) : '';
  const { description } = converted.tool;
  const fields = objectOf([
    ['description', description && quote(description)],
    ['inputSchema', file.schemaOf(converted)],
    [
      'execute',
      converted.givesOnlyJson
        ? file.fromFile(converted.code.path, converted.code.run)
        : file.handlerOf(
            converted,
            () => ['options', 'options.experimental_context'],
            (json) => json,
          ),
    ],
    ['toModelOutput', converted.support.has('content') && 'toModelOutput'],
  ]);
  return `${file.fromPackage('ai', 'tool')}(${expanded(fields)})`;
}

function modelOutput(file: MainFile): string {
  const [toBlocks, textOf, fileOf] = ['toBlocks', 'textOf', 'fileOf'].map((name) =>
    file.helper('content', name),
  );
  return `/** Sends images and files as such, and not as text. */
    function toModelOutput({ output }: { output: any }) {
      const blocks = ${toBlocks}(output);
      if (blocks.every(({ type }) => type === 'text')) return { type: 'text' as const, value: ${textOf}(blocks) };
      const value = blocks.map((block) => {
        if (block.type === 'text') return block;
        const { data, mimeType: mediaType } = ${fileOf}(block);
        return { type: block.type === 'image' ? ('image-data' as const) : ('file-data' as const), data, mediaType };
      });
      return { type: 'content' as const, value };
    }`;
}
