import { readDocuments } from '../../app/projects/documents.ts';
import { projectPartsOf } from '../../app/projects/project-parts.ts';
import { redactorFor } from '../../app/redaction/download.ts';
import type { Choices, Finding } from '../../app/redaction/findings.ts';
import type { Redactor } from '../../app/redaction/redactor.ts';
import { withMarksShared } from '../../app/run/secret-declarations.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { hashOfAddress, hashOfProject, hashOfTool } from '../../formats/link/link.ts';
import { fileAddress } from '../../formats/reading/address.ts';
import { toolwright } from '../../formats/toolwright.ts';
import type { Result, JsonObject } from '../../schema/types.ts';
import { findCredentials } from '../../tool/credentials.ts';
import type { Tool } from '../../tool/types.ts';

export interface Extras {
  includesTests: boolean;
  arguments: JsonObject | undefined;
}

export interface ShareLink {
  /** Absent if the tool is too long for a link. */
  href: string | undefined;
  findings: Finding[];
}

export async function linkToTool(whole: Tool, extras: Extras, redactor: Redactor): Promise<ShareLink> {
  const { tests, ...withoutTests } = whole;
  const hash = await hashOfTool({
    tool: redactor.tool(extras.includesTests ? whole : withoutTests),
    arguments: redactor.data(extras.arguments, `${whole.name}, values in Try it`, 'input'),
  });
  return { href: hash && onThisSite(hash), findings: redactor.findings.all };
}

export interface SharedProject extends ShareLink {
  file: File;
  toolCount: number;
  fileCount: number;
  /** What had to be left out. */
  problems: string[];
}

/** Reads the project once, and gives the way to write it for each set of choices. */
export async function projectSharer(
  workspace: Workspace,
): Promise<(includesTests: boolean, choices: Choices) => Promise<SharedProject>> {
  const [stored, documents, makeRedactor] = await Promise.all([
    workspace.tools.read(),
    readDocuments(workspace),
    redactorFor(workspace),
  ]);
  const whole = stored
    .filter(({ isArchived }) => !isArchived)
    .map((each) => withMarksShared(workspace.files.toolOf(each), workspace.data.variables));
  if (whole.length === 0) throw new Error('All its tools are archived.');

  return async (includesTests, choices) => {
    const redactor = makeRedactor(choices);
    const tools = whole.map((tool) => redactor.tool(includesTests ? tool : { ...tool, tests: undefined }));
    const { project, problems } = projectPartsOf(
      workspace,
      includesTests ? documents : { ...documents, suites: [] },
      redactor,
    );
    const { file } = await toolwright.write(tools, { project });
    const hash = await hashOfProject(file);
    const counts = { toolCount: tools.length, fileCount: Object.keys(project.files ?? {}).length };
    return { ...counts, file, href: hash && onThisSite(hash), findings: redactor.findings.all, problems };
  };
}

export function linkToFile(addressText: string): Result<string, string> {
  const address = fileAddress(addressText);
  const [credential] = findCredentials(addressText);
  if (address.ok && credential)
    return {
      ok: false,
      error: `This URL holds a credential (${credential.name}), which every reader of the link would get. Give a public URL.`,
    };
  return address.ok ? { ok: true, value: onThisSite(hashOfAddress(address.value)) } : address;
}

function onThisSite(hash: string): string {
  return location.origin + location.pathname + hash;
}
