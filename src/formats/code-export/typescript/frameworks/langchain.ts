import { declaredInputs } from '../../../../schema/references.ts';
import { reviewName } from '../../review-name.ts';
import { lines, objectOf, paragraphs, quote } from '../literals.ts';
import type { ConvertedTool, Framework } from '../types.ts';
import { CONVERSATION, expanded, isFunctionTool, loadedFirst, MainFile } from './main-file.ts';

export const langChain: Framework = {
  id: 'langchain-js',
  modules: /^(langchain|@langchain\/(core|langgraph))(\/|$)/,
  main: 'tools.ts',
  packages: ['@langchain/core'],

  review(tool, report) {
    reviewName(tool, report);
    if ([...declaredInputs(tool.inputSchema).values()].some((input) => input.default !== undefined))
      report(
        'change',
        'LangChain tells the model that an input with a default is required. A call without it still works.',
      );
  },

  write(tools, _name, support) {
    const file = new MainFile(support, tools);
    const list = tools.map((each) => toolOf(each, file));
    const conversion = tools.some((each) => each.support.has('content')) && content(file);
    // Tools of different schemas have no `invoke` in common, unless the list says so.
    const type = `${file.fromPackage('@langchain/core/tools', 'type StructuredToolInterface').replace('type ', '')}[]`;
    return paragraphs(
      file.imports(...loadedFirst(tools)),
      `export const tools: ${type} = [${list.join(', ')}];`,
      conversion,
      file.functions(),
    );
  },

  usage: (_name, hasConversation) =>
    paragraphs(
      lines(
        '```ts',
        "import { createAgent } from 'langchain'; // npm install langchain",
        "import { tools } from './tools.ts';",
      ),
      hasConversation && CONVERSATION,
      lines(
        'const agent = createAgent({ model, tools }); // any chat model',
        "const messages = [{ role: 'user', content: 'What can you do?' }];",
        `await agent.invoke({ messages }${hasConversation ? ', { configurable: { conversation } }' : ''});`,
        '```',
      ),
    ),
};

function toolOf(converted: ConvertedTool, file: MainFile): string {
  if (!isFunctionTool(converted)) return converted.code.kind === 'tool' ? file.ownTool(converted.code) : '';
  const { name, description = '' } = converted.tool;
  const fields = objectOf([
    ['name', quote(name)],
    ['description', quote(description)],
    ['schema', file.schemaOf(converted)],
  ]);
  // Text, because LangChain would take a list whose items have a `type` for content blocks.
  const finish = (json: string): string =>
    `${converted.support.has('content') ? 'toContent' : file.toText()}(${json})`;
  const handler = file.handlerOf(converted, () => ['config', 'config.configurable?.conversation'], finish);
  return `${file.fromPackage('@langchain/core/tools', 'tool')}(${handler}, ${expanded(fields)})`;
}

function content(file: MainFile): string {
  const [toBlocks, textOf, fileOf] = ['toBlocks', 'textOf', 'fileOf'].map((name) =>
    file.helper('content', name),
  );
  return `/** Sends images and files as such, and not as text. */
    function toContent(json: unknown) {
      const blocks = ${toBlocks}(json);
      if (blocks.every(({ type }) => type === 'text')) return ${textOf}(blocks);
      return blocks.map((block) => block.type === 'text' ? block : { type: block.type === 'resource' ? 'file' : block.type, ...${fileOf}(block) });
    }`;
}
