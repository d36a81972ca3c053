// Which of Pyright's complaints are sure to be mistakes. Most Python has few annotations, and Pyright's guesses about
// it, such as that a list holds only what it started with, are often wrong.
import { STANDARD_MODULES } from '../../source/python-standard-modules.ts';
import { ancestorsOf, descendantsOf, type Node } from '../../source/parameters/python/tree.ts';
import type { ToolTypes } from '../tool-types.ts';
import type { Mark, Span } from '../types.ts';

/** Its offsets are in the source. */
export interface Complaint extends Span {
  /** None for a syntax error. */
  rule: string | undefined;
  message: string;
}

export interface Surroundings {
  source: string;
  /** The code of all modules. */
  everything: string;
  /** Only of a tool's own source. */
  module: Node | undefined;
  types: ToolTypes;
  ownModules: Set<string>;
  /** Some member of the union before the dot has the attribute that is named here. */
  isKnownAt: (offset: number) => Promise<boolean>;
}

const ONLY_IN_FUNCTIONS = /^("return" can be used only|"await" allowed only|Use of "async" not allowed)/;
/** The package does not import these modules of its own, but in a run something else usually has. */
const SUBMODULE =
  /^"(parse|request|error|util|metadata|resources|machinery|abc|etree|ElementTree|dom|minidom|utils|mime|message|parser|futures|client|tz|relativedelta|config|handlers)" is not a known attribute of module/;
const OF_CONTAINERS =
  /function "(__\w+__|append\w*|extend|insert|add|update|setdefault|get|pop|remove|discard|index|count)"/;
const ARITY =
  /^(Expected (no|\d+( more)?) positional|Arguments? missing for|No parameter named|Module is not callable|Parameter "\w+" is already assigned)/;

export async function markOf(complaint: Complaint, around: Surroundings): Promise<Mark | undefined> {
  const severity = await severityOf(complaint, around);
  const { from, to, message } = complaint;
  const text = message.replace(/^Could not access item in TypedDict\n\s*/, '').replaceAll('\u00a0', ' ');
  return severity && { from, to, severity, message: text };
}

async function severityOf(complaint: Complaint, around: Surroundings): Promise<Mark['severity'] | undefined> {
  const { rule, message } = complaint;
  const ifSo = (isWrong: boolean, severity: Mark['severity'] = 'error'): Mark['severity'] | undefined =>
    isWrong ? severity : undefined;
  switch (rule) {
    case undefined:
      return ifSo(!isAllowedInTools(complaint, around));
    case 'reportUndefinedVariable':
      return ifSo(!mayBeDefined(complaint, around));
    case 'reportUnboundVariable':
      return ifSo(!/except\b.*NameError/.test(around.source));
    case 'reportMissingImports':
      return ifSo(isOwnModule(complaint, around) && !isAttempted(complaint, around));
    case 'reportAttributeAccessIssue':
      return ifSo(await lacksAttribute(complaint, around));
    case 'reportGeneralTypeIssues':
      return ifSo(lacksKey(complaint, around) || awaitsPlainCall(complaint, around));
    case 'reportIndexIssue':
      // A call or an `await` was forgotten.
      return ifSo(/not defined on type "(CoroutineType|\(.*\) -> )/.test(message));
    case 'reportCallIssue':
      return ifSo(ARITY.test(message) && !hasHiddenSignature(complaint, around));
    case 'reportOperatorIssue':
      return ifSo(
        !message.includes('\n') &&
          isCertainType(message, around) &&
          !/"(\*|[&|^]|<<|>>)=?".*float/.test(message),
      );
    case 'reportArgumentType':
      return ifSo(
        !OF_CONTAINERS.test(message) && !isOnlyDefaultsType(message, around) && isMismatch(message, around),
        'warning',
      );
    case 'reportAssignmentType':
    case 'reportReturnType':
      return ifSo(isMismatch(message, around), 'warning');
    case 'reportUnusedCoroutine':
      // A run awaits a top-level call of the entry function.
      return ifSo(!isAtTopLevel(complaint, around), 'warning');
    default:
      return undefined;
  }
}

function isAllowedInTools(complaint: Complaint, around: Surroundings): boolean {
  // The inputs are imported ahead of it.
  if (around.module && complaint.message.includes('__future__')) return true;
  return ONLY_IN_FUNCTIONS.test(complaint.message) && isAtTopLevel(complaint, around);
}

/** Of a tool's own source. */
function isAtTopLevel({ from }: Complaint, { module }: Surroundings): boolean {
  if (!module) return false;
  const innermost = descendantsOf(module).findLast(
    ({ start, text }) => start <= from && from < start + text.length,
  );
  return !innermost || !ancestorsOf(innermost).some(({ kind }) => /^(Function|Class)Definition$/.test(kind));
}

/** A name can come from `import *` of a package that is not here, or be made at run time. */
function mayBeDefined({ from, to }: Complaint, { source }: Surroundings): boolean {
  const fromOthers = Array.from(
    source.matchAll(/^\s*from\s+(\w+)[\w.]*\s+import\s+\*/gm),
    ([, top = '']) => top,
  );
  return (
    source.slice(from, to) === '__file__' ||
    fromOthers.some((top) => !STANDARD_MODULES.has(top)) ||
    /\bexec\(|\b(globals|locals|vars)\(\)\s*(\[|\.update)|except\b.*NameError/.test(source)
  );
}

/** Any other may be a package that has not been downloaded yet. */
function isOwnModule({ from, to }: Complaint, { source, ownModules }: Surroundings): boolean {
  const [top = ''] = source.slice(from, to).split('.');
  return top === '' || ownModules.has(top) || STANDARD_MODULES.has(top);
}

/** It is indented, in code that catches a failed import. */
function isAttempted({ from }: Complaint, { source }: Surroundings): boolean {
  return (
    /^[ \t]+\S/.test(source.slice(source.lastIndexOf('\n', from) + 1)) &&
    /except\b.*(Import|ModuleNotFound)Error/.test(source)
  );
}

async function lacksAttribute(complaint: Complaint, around: Surroundings): Promise<boolean> {
  const { message, from, to } = complaint;
  const name = around.source.slice(from, to).replace(/\W/g, '.');
  if (/^Cannot (assign|delete)/.test(message) || SUBMODULE.test(message)) return false;
  // Pyright takes the standard module, where a run takes the project's of that name.
  const hidden = [...around.ownModules].filter((module) => STANDARD_MODULES.has(module));
  if (hidden.some((module) => message.includes(`module "${module}"`) || message.includes('import symbol')))
    return false;
  if (message.includes('to reference item in TypedDict')) return true;
  // Stubs leave out what is private.
  if (name.startsWith('_')) return false;
  if (message.includes('unknown import symbol')) return !isAttempted(complaint, around);
  // A TypedDict is a plain dict in a run, and so is what `vars` gives.
  if (/"(clear|popitem)"|class "(object|MappingProxyType)\b/.test(message)) return false;
  // The `self` of a base class has what its subclasses add.
  const [, ownClass] = /for class "(\w+)\*"/.exec(message) ?? [];
  if (ownClass && new RegExp(`class \\w+\\([^)]*\\b${ownClass}\\b`).test(around.everything)) return false;
  const isAddedOrTested = new RegExp(
    `\\.${name}\\s*=(?!=)|\\b(has|set)attr\\([^)]*["']${name}["']|except\\b.*AttributeError`,
  );
  return !isAddedOrTested.test(around.everything) && !(await around.isKnownAt(from));
}

/** For `ticket["subjcet"]`. The code may add keys of its own, and a union has the keys of all its members. */
function lacksKey({ message }: Complaint, { source, types }: Surroundings): boolean {
  const [, key, owner] =
    /^Could not access item in TypedDict\s+"(.*)" is not a defined key in "(\w+)"/.exec(message) ?? [];
  if (key === undefined) return false;
  const siblings = types.objects
    .flatMap(({ fields }) => fields)
    .flatMap(({ shape }) => (shape.kind === 'array' ? shape.items : shape))
    .flatMap((shape) =>
      shape.kind === 'union' && shape.options.some((each) => each.kind === 'object' && each.name === owner)
        ? shape.options
        : [],
    );
  if (siblings.some((shape) => shape.kind === 'object' && shape.fields.some(({ name }) => name === key)))
    return false;
  const uses = ['"', "'"].flatMap((quote) => source.split(`${quote}${key}${quote}`).slice(1));
  return uses.every((after) => /^\s*\](?!\s*=(?!=))/.test(after));
}

/** A variable that starts as `None` may have become a task by then. */
function awaitsPlainCall({ message, to }: Complaint, { source }: Surroundings): boolean {
  return message.startsWith('"None" is not awaitable') && source.charAt(to - 1) === ')';
}

/** A decorator may fill parameters, and pydantic's `Field` may give a default or an alias. */
function hasHiddenSignature({ from, to }: Complaint, { source, everything }: Surroundings): boolean {
  const statement = source.slice(Math.max(0, from - 400), to);
  const callees = Array.from(statement.matchAll(/(\w+)\(/g), ([, name = '']) => name);
  return callees.some(
    (name) =>
      new RegExp(`^\\s*@(?!staticmethod|classmethod).*\\n\\s*(async )?def ${name}\\(`, 'm').test(
        everything,
      ) ||
      (everything.includes('Field(') && everything.includes(`class ${name}(`)),
  );
}

/** Pyright takes `def f(limit=0)` to accept only integers. */
function isOnlyDefaultsType(message: string, { everything }: Surroundings): boolean {
  const [, parameter, callee] = /to parameter "(\w+)" of type .* in function "(\w+)"/.exec(message) ?? [];
  return (
    callee === undefined ||
    new RegExp(`def ${callee}\\((?:[^)]*[,\\s])?${parameter ?? ''}\\s*=`).test(everything)
  );
}

/** A whole number reaches a run as an `int`, whatever its schema says, and `None` is a common start for anything. */
function isMismatch(message: string, around: Surroundings): boolean {
  const [, type] = /^(?:Argument of type|Type) "(.*?)" (?:cannot be|is not) assign/.exec(message) ?? [];
  if (type === undefined || type === 'None' || (type === 'float' && /"(int|SupportsIndex)\b/.test(message)))
    return false;
  return isCertainType(type, around);
}

function isCertainType(text: string, { types }: Surroundings): boolean {
  const words: string[] = text.match(/\w+/g) ?? [];
  const isOfSchema = types.objects.some(({ name }) => words.includes(name));
  return !isOfSchema && !/ \| | -> |Unknown|\b(object|type|_\w+)\b|@|Literal\[[^\]]*, /.test(text);
}
