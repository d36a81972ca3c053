import runner from 'virtual:server-runner/node';
import { formatJson } from '../../schema/json.ts';
import type { Tool } from '../../tool/types.ts';
import type { WriteOptions, Written } from '../writable.ts';
import { bundleFiles } from './bundles.ts';
import { chooseTools, zipProject } from './project.ts';

export async function writeNodeProject(tools: Tool[], options: WriteOptions = {}): Promise<Written> {
  const project = chooseTools(tools, 'javascript');
  const bundles = await bundleFiles(project, options);
  const manifest = {
    name: project.name,
    private: true,
    type: 'module',
    engines: { node: '>=20.19' },
    scripts: { start: 'node server.js', test: 'node server.js --test' },
    dependencies: runner.dependencies,
  };
  return zipProject(project, {
    suffix: 'node',
    files: { 'package.json': `${formatJson(manifest)}\n`, ...bundles, ...runner.files },
    notices: runner.notices,
    ignored: ['node_modules/'],
    instructions: {
      needs: 'Node 20.19 or newer.',
      install: 'npm install --ignore-scripts',
      start: 'node server.js',
      test: 'npm test',
      command: 'node',
      script: 'server.js',
      pinning: '`npm install` writes a lockfile for the packages that those bring; commit it.',
    },
  });
}
