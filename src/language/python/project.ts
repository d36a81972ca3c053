// One version of the code, as the files that Pyright sees.
import { Document, HIDDEN } from '../document.ts';
import { isCompleting } from '../service.ts';
import { sourcesOf } from '../sources.ts';
import { typesOf, type ToolTypes } from '../tool-types.ts';
import { OWN_SOURCE, isToolSource, type Code, type Questions } from '../types.ts';
import { dollarEdits } from './dollars.ts';
import type { Texts } from './packages.ts';
import { SITE_PACKAGES } from './pyright.ts';
import { stubsOf } from './stubs.ts';
import { inputEdits, readTool, resultEdits, type Reading } from './tool-document.ts';
import { ValueCheck } from './values.ts';

export function fileNameOf(path: string): string {
  return `/project/${isToolSource(path) ? `${HIDDEN}${path.replace(/\D/g, '')}__.py` : path}`;
}

export class Project {
  readonly code: Code;
  readonly types: ToolTypes;
  /** By path, like `checks`. */
  readonly documents = new Map<string, Document>();
  readonly checks = new Map<string, ValueCheck>();
  /** By file name, like `files`. */
  readonly byFileName = new Map<string, Document>();
  readonly files: Map<string, string>;
  /** Of the tool's own source. */
  reading: Reading | undefined;

  /** What is put in the text for one kind of question would be in the way of others. */
  constructor(code: Code, ofPackages: Texts, question: keyof Questions) {
    this.code = code;
    this.types = typesOf(code, 'python');
    for (const [path, source] of sourcesOf(code)) {
      const document = this.#prepare(path, source, question);
      this.documents.set(path, document);
      this.byFileName.set(fileNameOf(path), document);
    }
    const others = (code.project?.paths ?? []).filter((path) => path.endsWith('.py'));
    this.files = new Map([
      ...ofPackages,
      ...others.map((path) => [fileNameOf(path), ''] as const),
      ...Object.entries(stubsOf(this.types)).map(([name, text]) => [fileNameOf(name), text] as const),
      ...Array.from(this.byFileName, ([fileName, { text }]) => [fileName, text] as const),
    ]);
  }

  /** The top-level modules of the project, or of its packages. */
  modulesOf(owner: 'project' | 'packages'): Set<string> {
    const folder = owner === 'project' ? '/project/' : `${SITE_PACKAGES}/`;
    const inside = [...this.files.keys()].filter((path) => path.startsWith(folder));
    return new Set(inside.map((path) => path.slice(folder.length).replace(/\/.*|\.pyi?$/, '')));
  }

  #prepare(path: string, source: string, question: keyof Questions): Document {
    const checksValues = question === 'marks';
    const isOwn = path === OWN_SOURCE;
    const dollars = isToolSource(path) ? dollarEdits(source) : [];
    if (!isOwn && !(checksValues && source.includes('set_content')))
      return new Document(path, source, dollars);

    const reading = readTool(this.code.tool, source);
    if (isOwn) this.reading = reading;
    if (checksValues) this.checks.set(path, new ValueCheck(reading, this.types, isOwn));
    const { edits = [], notes } = isOwn ? inputEdits(source, reading, this.types) : {};
    if (isCompleting(question)) edits.push(...resultEdits(reading));
    return new Document(path, source, [...edits, ...dollars, ...(this.checks.get(path)?.edits ?? [])], notes);
  }
}
