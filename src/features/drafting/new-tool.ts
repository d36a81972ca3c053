import type { Asking, Proposal } from '../../agent/drafting/ask.ts';
import { draftTool, type DraftedTool } from '../../agent/drafting/tool.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { hasCode } from '../../call/engines.ts';
import { runTests } from '../../call/page.ts';
import { findSyntaxError } from '../../call/page-engines.ts';
import * as check from '../../language/check.ts';
import { findSchemaProblem } from '../../sandbox/validator/client.ts';
import { formatJson, isObject } from '../../schema/json.ts';
import { draftOf } from '../../tool/draft.ts';
import type { CodeLanguage, Tool } from '../../tool/types.ts';

export function proposeTool(
  sentence: string,
  language: CodeLanguage,
  asking: Asking,
): Promise<Proposal<DraftedTool>> {
  const { signal } = asking;
  // A draft is still worth having where the language service cannot be loaded.
  const findMarks = async (tool: Tool): Promise<string[]> =>
    (await check.findProblems(tool, signal).catch(() => [])).map(check.describeProblem);
  return draftTool(
    { sentence, language, findProblems, findMarks, runTests: (tool) => runTests(tool, { signal }) },
    asking,
  );
}

/** A model's code is code from outside: it sees nothing of the workspace until the person approves it. */
export async function acceptTool({ tool, results }: DraftedTool, workspace: Workspace): Promise<void> {
  const example = tool.tests?.[results.findIndex(({ run }) => run.ok)]?.arguments;
  await workspace.create(draftOf(tool, formatJson(isObject(example) ? example : {})), { kind: 'model' });
}

async function findProblems(tool: Tool): Promise<string[]> {
  const [schemaProblem, syntaxError] = await Promise.all([
    findSchemaProblem(tool.inputSchema),
    hasCode(tool) ? findSyntaxError(tool) : undefined,
  ]);
  const place = syntaxError?.line ? ` at line ${syntaxError.line}` : '';
  return [schemaProblem, syntaxError && `The code does not parse${place}. ${syntaxError.message}`].filter(
    (problem) => problem !== undefined,
  );
}
