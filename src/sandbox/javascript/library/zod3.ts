// Few tools use Zod 3, so it is not in the snapshot as Zod 4 is.
import * as converter from 'zod-to-json-schema';
import * as zod from 'zod/v3';

export const modules = { 'zod/v3': zod, 'zod-to-json-schema': converter };
