import { fileAddress } from '../../formats/address.ts';
import { hashOfAddress, hashOfTool } from '../../formats/link/link.ts';
import type { StoredVariable } from '../../storage/data-store.ts';
import type { Attempt, JsonObject, Tool } from '../../tool/types.ts';
import { SecretFree } from '../secret-free.ts';

export interface Extras {
  includesTests: boolean;
  arguments: JsonObject | undefined;
}

export interface ToolLink {
  /** Absent if the tool is too long for a link. */
  href: string | undefined;
  /** The value of a secret was in the tool, and is not in the link. */
  hasHiddenSecret: boolean;
}

export async function linkToTool(
  whole: Tool,
  extras: Extras,
  variables: StoredVariable[],
): Promise<ToolLink> {
  const { tests, ...withoutTests } = whole;
  const secretFree = new SecretFree(variables, [whole]);
  const hash = await hashOfTool({
    tool: secretFree.tool(extras.includesTests ? whole : withoutTests),
    arguments: secretFree.content(extras.arguments),
  });
  return { href: hash && onThisSite(hash), hasHiddenSecret: secretFree.hasChangedContent };
}

export function linkToFile(addressText: string): Attempt<string, string> {
  const address = fileAddress(addressText);
  return address.ok ? { ok: true, value: onThisSite(hashOfAddress(address.value)) } : address;
}

function onThisSite(hash: string): string {
  return location.origin + location.pathname + hash;
}
