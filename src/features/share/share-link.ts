import type { Finding } from '../../app/redaction/findings.ts';
import type { Redactor } from '../../app/redaction/redactor.ts';
import { hashOfAddress, hashOfTool } from '../../formats/link/link.ts';
import { fileAddress } from '../../formats/reading/address.ts';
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
