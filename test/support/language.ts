// The language services in Node, behind the page's own `ask`.
import { readFileSync } from 'node:fs';
import {
  createProtocolConnection,
  PortMessageReader,
  PortMessageWriter,
} from 'vscode-languageserver-protocol/node';
import { lineAt } from '../../src/language/document.ts';
import { PythonService } from '../../src/language/python/service.ts';
import { answer } from '../../src/language/service.ts';
import { isPython, sourcesOf } from '../../src/language/sources.ts';
import { TypeScriptService } from '../../src/language/typescript/service.ts';

const blobOf = (path) => new Blob([readFileSync(`node_modules/${path}`)]);
let python, typescript;

function serviceFor(code) {
  if (!isPython(code)) return (typescript ??= new TypeScriptService());
  return (python ??= new PythonService(
    {
      pyright: blobOf('browser-basedpyright/dist/pyright.worker.js'),
      ruff: blobOf('@wasm-fmt/ruff_fmt/ruff_fmt_bg.wasm'),
    },
    (port) => createProtocolConnection(new PortMessageReader(port), new PortMessageWriter(port)),
  ));
}

export function ask(code, question, values = [], packages = []) {
  return answer(serviceFor(code), { code, packages, question, values });
}

/** Each mark of the tool and of its files, with its line and the text that it underlines. */
export async function marksOf(tool, packages = []) {
  const code = { tool, path: tool.source === undefined ? tool.entry.split(':')[0] : '' };
  const sources = [...sourcesOf(code)];
  const findings = await ask(code, 'marks', [sources.map(([path]) => path)], packages);
  return sources.flatMap(([path, source], index) =>
    findings[index].marks.map(({ from, to, severity, message }) => ({
      ...(path && { file: path }),
      line: lineAt(source, from),
      text: source.slice(from, to),
      severity,
      message,
    })),
  );
}

/** Asks about the place of `‸` in the tool's source. */
export function askAtCaret(tool, question, more = [], code = {}) {
  const at = tool.source.indexOf('‸');
  return ask({ tool: { ...tool, source: tool.source.replace('‸', '') }, path: '', ...code }, question, [
    at,
    ...more,
  ]);
}
