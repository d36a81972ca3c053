// `toolwright export`. See docs/deploying.md.
import { resolve, sep } from 'node:path';
import { interruptOnSignal } from '../exit.ts';
import { log } from '../log.ts';
import { printable, printableLines } from '../printable.ts';
import { readFolder } from '../project/folder.ts';
import { withHiddenApp } from '../project/hidden-app.ts';
import { EXPORT_USAGE, readExportOptions, type ExportOptions } from './options.ts';
import { checkOutput, writeOutput } from './output.ts';

/** Prints the notes or the failure, and sets the exit code. Gives the last thing to print. */
export async function exportCommand(args: string[], builtSite: () => string): Promise<string | undefined> {
  const options = readExportOptions(args);
  if (options === 'help') return EXPORT_USAGE;

  interruptOnSignal((signal) => log(`Stopped by ${signal}.`));
  try {
    return await exportFolder(builtSite(), options);
  } catch (error) {
    printableLines([(error as Error).message, 'Nothing was written.']).forEach(log);
    process.exitCode = 1;
    return undefined;
  }
}

async function exportFolder(site: string, options: ExportOptions): Promise<string> {
  const note = (text: string): void => log(printable(text));
  const folder = await readFolder(options.folder);
  // A slash at the end asks for a folder.
  const out = resolve(options.out) + (/[\\/]$/.test(options.out) ? sep : '');
  checkOutput(out, options.folder);
  folder.warnings.forEach(note);
  if (folder.lacking.length > 0)
    throw new Error(`The export would lack ${folder.lacking.join(', ')}, which the tools use.`);

  const exported = await withHiddenApp(site, folder.files, options.registries, note, async (open) => {
    const page = await open();
    page.warnings.forEach(note);
    const problems = [...folder.problems, ...page.problems];
    if (problems.length > 0) throw new Error(problems.join('\n'));
    return page.exportTools(options.format, options.name ?? page.projectName);
  });
  new Set(exported.notes).forEach(note);
  return writeOutput(out, Buffer.from(exported.base64, 'base64'), exported.isZip);
}
