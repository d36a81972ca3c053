import type { Plugin } from 'vite';
import { toJSONSchema } from 'zod/mini';
import { toolFileShape } from '../../tool/shape.ts';

/** Publishes the tool file's JSON Schema for editors, made from the same definition that checks imports. */
export function toolFileSchema(): Plugin {
  return {
    name: 'tool-file-schema',
    generateBundle() {
      const schema = { title: 'Toolwright tool file', ...toJSONSchema(toolFileShape, { io: 'input' }) };
      this.emitFile({ type: 'asset', fileName: 'tool.schema.json', source: JSON.stringify(schema, null, 2) });
    },
  };
}
