import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { FileContent } from '../tool/types.ts';
import type { StoredFile } from './types.ts';

export function fileRecord(path: string, content: FileContent): StoredFile {
  // Text is never taken for the bytes that it spells in base64.
  const text = typeof content === 'string' ? `text:${content}` : `base64:${content.base64}`;
  return { path, content, hash: bytesToHex(sha256(new TextEncoder().encode(text))) };
}
