import { Collector } from './code/collector.ts';
import { languageOf, nameFromFile } from './code/language.ts';
import { collect } from './code/read.ts';
import { NO_TOOL, refusal } from './refusals.ts';
import type { Format } from './types.ts';

/** Functions or a script of no framework. It takes any code, so it comes last in the table. */
export const plainCode: Format = {
  async readSource(file, services) {
    const language = languageOf(file);
    if (!language) return undefined;
    const name = nameFromFile(file);
    const collector = new Collector({ label: 'the file' });
    await collect({ kind: 'plain', source: file.text, language, name }, collector, services, name);
    const { tools, problems } = collector.result;
    if (tools.length + problems.length === 0) return { ...refusal(NO_TOOL), isPlainCode: true };
    return { ...collector.result, isPlainCode: true };
  },
};
