// The versions that a project names, of the packages that one of its tools imports.
import { AROUND_TOOLS, TOOL_FRAMEWORKS } from '../../schema/framework-modules.ts';
import { asArray, asObject, asText } from '../../schema/json.ts';
import { isFromNpm, packageNameOf } from '../../source/javascript/specifiers.ts';
import { modulesToFetch, topOf } from '../../source/python-packages.ts';
import { STANDARD_MODULES } from '../../source/python-standard-modules.ts';
import { change, noteOn } from '../../source/survey/notes.ts';
import type { FoundTool, Survey } from '../../source/survey/types.ts';
import { codeOf } from '../../tool/files.ts';
import type { Files, Tool } from '../../tool/types.ts';
import type { Reach } from './limits.ts';
import { manifestOf, textOfManifest } from './manifests.ts';

/** They make HTTP requests as any client does, so a tool that calls one itself gets the real one. */
const MODEL_CLIENTS = /^(openai|anthropic|groq|ollama|@anthropic-ai\/sdk)$/;
const NEVER_INSTALLED = /^(openai_agents|google_adk|aiohttp|pydantic_core|llama_index\w*)$/;
/** Its compiled part is built for browsers in few versions. */
const PINS_PYDANTIC = /^pydantic\b(?![-_]).*(==|~=|< ?[12]\b)/i;
/** The sandbox's own Zod suits these. */
const ANY_ZOD_4 = /\^4|>=|^(\*|latest)$/;

export function packagesOf(
  tool: Tool,
  project: Files,
  reach: Reach,
  surveys: Survey[],
): { packages: string[]; notes: FoundTool['notes'] } {
  const clients = reach.imports.map(({ module }) => module).filter((module) => MODEL_CLIENTS.test(module));
  if (tool.language !== 'python')
    return { packages: npmPackages(tool, project, clients, surveys), notes: [] };
  const all = pythonPackages(tool, project, clients);
  const pins = all.filter((line) => PINS_PYDANTIC.test(line));
  return {
    packages: all.filter((line) => !pins.includes(line)),
    notes: noteOn(pins, (list) =>
      change(`It gets the pydantic that is built for browsers, in place of ${list}.`),
    ),
  };
}

function npmPackages(tool: Tool, project: Files, clients: string[], surveys: Survey[]): string[] {
  const { dependencies, devDependencies } = manifestOf(project, 'package.json');
  const ranges = new Map(Object.entries({ ...asObject(devDependencies), ...asObject(dependencies) }));
  const specifiers = surveys.flatMap(({ declarations }) =>
    declarations.flatMap(({ imported }) => imported?.module ?? []),
  );
  const wanted = specifiers.filter((each) => each === 'zod' || isFromNpm(each, tool));
  const names = [...wanted, ...clients].flatMap((each) => packageNameOf(each) ?? []);
  // A package may load those of its own scope by itself, as optional peers.
  const plugins = [...ranges.keys()].filter((each) => names.some((name) => each.startsWith(`@${name}/`)));
  return [...new Set([...names, ...plugins])].flatMap((name) => {
    // Such as `workspace:*`, which only the project's own package manager understands.
    const range = asText(ranges.get(name)).replace(/^(?!npm:).*[:/].*/, '');
    if (!range) return clients.includes(name) ? name : [];
    return name === 'zod' && ANY_ZOD_4.test(range) ? [] : `${name}@${range}`;
  });
}

/** A package's name need not be that of its module, so one that fits no import is kept while some import has none. */
function pythonPackages(tool: Tool, project: Files, clients: string[]): string[] {
  const moduleOf = (line: string): string =>
    /^[\w.-]*/.exec(line)?.[0].toLowerCase().replace(/[.-]/g, '_') ?? '';
  const isInstalled = (name: string): boolean =>
    clients.includes(name) ||
    !(
      TOOL_FRAMEWORKS.python.test(name) ||
      AROUND_TOOLS.python.test(name) ||
      NEVER_INSTALLED.test(name) ||
      STANDARD_MODULES.has(name)
    );
  const listed = [...requirementsOf(project), ...requirementsInCode(codeOf(tool))]
    .map((line) => line.replace(/(^|\s)#.*|\s+--hash.*|\\$/g, '').trim())
    .filter((line) => /^\w[^@]*$/.test(line) && !line.includes('://') && isInstalled(moduleOf(line)));

  const modules = [...modulesToFetch(tool).map((module) => topOf(module).toLowerCase()), ...clients];
  const fits = (line: string, module: string): boolean =>
    new RegExp(`^(python_|py)?${module}(_python|_py|_binary|\\d)?$`).test(moduleOf(line));
  const isOpen = modules.some(
    (module) => module !== 'pydantic' && module !== 'tzdata' && !listed.some((line) => fits(line, module)),
  );
  const kept = listed.filter((line) => isOpen || modules.some((module) => fits(line, module)));
  return [...new Set([...kept, ...clients.filter((name) => !kept.some((line) => fits(line, name)))])];
}

function requirementsOf(project: Files): string[] {
  const { project: standard, tool } = manifestOf(project, 'pyproject.toml');
  const poetry = Object.entries(asObject(asObject(asObject(tool).poetry).dependencies)).flatMap(
    ([name, wanted]) => {
      const range = asText(asObject(wanted).version ?? wanted)
        .replace(/^\^(0\.\d+|\d+)(.*)/, '>=$1$2,==$1.*')
        .replace(/^~(\d+\.\d+)(.*)/, '>=$1$2,==$1.*')
        .replace(/^\d/, '==$&')
        .replace(/^\*$/, '');
      return name === 'python' ? [] : name + range;
    },
  );
  const inPyproject = [...asArray(asObject(standard).dependencies).map(asText), ...poetry];
  return inPyproject.length > 0 ? inPyproject : textOfManifest(project, 'requirements.txt').split('\n');
}

/** In Open WebUI's front matter, in a script block (PEP 723), or of FastMCP. */
function requirementsInCode(source: string): string[] {
  const frontMatter = /^\s*"""([^]*?)"""/.exec(source)?.[1] ?? '';
  const line = /^[ \t]*requirements:(.*)/m.exec(frontMatter)?.[1] ?? '';
  // A comma also stands between two bounds, and between extras.
  const listed = line.split(/,(?! ?[<>=!~])(?![\w, -]{0,100}\])/);
  const block =
    /(?:^# ?|\b(?:FastMCP|MCPServer)\([^()]{0,500})dependencies ?= ?\[((?:[\s#,]|"[^"\n]*"|'[^'\n]*'){0,2000})\]/m.exec(
      source,
    )?.[1] ?? '';
  return [
    ...listed,
    ...Array.from(block.matchAll(/(["'])(.*?)\1/g), ([, , requirement = '']) => requirement),
  ];
}
