import { asObject, isObject } from '../../schema/json.ts';
import type { Json, JsonObject } from '../../schema/types.ts';
import { MAX_TOOLS_IN_FILE } from '../../tool/limits.ts';
import { Collector } from '../code/collector.ts';
import { pacer } from '../reading/pace.ts';
import { refusal, tooManyTools } from '../reading/refusals.ts';
import type { Format, ReadResult, ReadServices } from '../types.ts';
import { OperationError, operationsOn } from './document.ts';
import { Schemas } from './schemas.ts';
import { operationTool } from './tool.ts';

/** Each tool gets its own copy of the schemas that it uses, so a small document can fill the memory. */
const MAX_SCHEMAS_IN_ALL = 2_000_000;

/** An OpenAPI 3 or Swagger 2 document in JSON or YAML, with a tool for each operation. */
export const openApi: Format = {
  read: ({ value }, services) => (isDocument(value) ? readDocument(value, services) : undefined),
};

function isDocument(value: Json): value is JsonObject {
  return (
    isObject(value) && ('openapi' in value || 'swagger' in value) && ('paths' in value || 'info' in value)
  );
}

async function readDocument(written: JsonObject, { address, signal }: ReadServices): Promise<ReadResult> {
  const version = JSON.stringify(written.openapi ?? written.swagger ?? null).replaceAll('"', '');
  if (!/^[23]\b/.test(version))
    return refusal(
      `This is version ${version.slice(0, 20)} of OpenAPI (Swagger), and only 2 and 3 are read.`,
    );
  const swagger = version.startsWith('2') ? await import('./swagger.ts') : undefined;
  const root = swagger?.upgradedRoot(written) ?? written;

  const collector = new Collector({ label: 'the document' });
  const attempt = <Value>(place: string, action: () => Value): Value | undefined => {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof OperationError)) throw error;
      return void collector.refuse(place, error.message);
    }
  };
  const operations = Object.entries(asObject(root.paths))
    .filter(([path]) => !path.startsWith('x-'))
    .flatMap(
      ([path, item]) => attempt(path, () => operationsOn(root, path.replace(/^\/?/, '/'), item)) ?? [],
    );
  if (operations.length > MAX_TOOLS_IN_FILE) return tooManyTools(operations.length);
  if (operations.length === 0) collector.refuse('', 'The document has no operation under "paths".');

  const pause = pacer(signal);
  let spent = 0;
  for (const [index, operation] of operations.entries()) {
    if (spent > MAX_SCHEMAS_IN_ALL) {
      collector.refuse(
        '',
        `The last ${operations.length - index} operations were left out: the document’s schemas are too large. Split it.`,
      );
      break;
    }
    const schemas = new Schemas(root);
    attempt(`${operation.method} ${operation.path}`, () => {
      const upgraded = swagger?.upgradedOperation(root, operation, address) ?? operation;
      collector.add(operationTool(root, upgraded, schemas, address));
    });
    spent += schemas.count;
    await pause();
  }
  return { ...collector.result, isCatalog: true };
}
