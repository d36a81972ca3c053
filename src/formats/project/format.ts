import type { WritableFormat } from '../writable.ts';

/** It is read as any zip is, by `readProjectFolder`. */
export const project: WritableFormat = {
  label: 'Project folder',
  group: 'Toolwright',
  summary:
    'A zip of ordinary files, with the code of each tool beside its definition, for git and your own editor.',
  holdsProject: true,
  write: async (...given) => (await import('./write.ts')).writeProject(...given),
};
