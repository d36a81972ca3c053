import { fileAddress } from '../../formats/address.ts';
import { hashOfAddress, hashOfTool } from '../../formats/link/link.ts';
import { findCredentials } from '../../tool/credentials.ts';
import type { Attempt, JsonObject, Tool } from '../../tool/types.ts';
import type { Finding } from '../redaction/findings.ts';
import type { SecretFree } from '../secret-free.ts';

export interface Extras {
  includesTests: boolean;
  arguments: JsonObject | undefined;
}

export interface ToolLink {
  /** Absent if the tool is too long for a link. */
  href: string | undefined;
  findings: Finding[];
}

export async function linkToTool(whole: Tool, extras: Extras, secretFree: SecretFree): Promise<ToolLink> {
  const { tests, ...withoutTests } = whole;
  const hash = await hashOfTool({
    tool: secretFree.tool(extras.includesTests ? whole : withoutTests),
    arguments: secretFree.data(extras.arguments, `${whole.name}, values in Try it`, 'input'),
  });
  return { href: hash && onThisSite(hash), findings: secretFree.findings.all };
}

export function linkToFile(addressText: string): Attempt<string, string> {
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
