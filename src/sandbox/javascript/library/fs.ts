import { memfs } from 'memfs';
import { projectFs } from '../guest/project-fs.ts';
import { files } from './core.ts';

const fs = projectFs({ memfs }, files);

export const modules = { fs, 'fs/promises': fs.promises };
