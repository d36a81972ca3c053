import runner from 'virtual:server-runner/python';
import { readHoldings } from '../../call/packages/manage.ts';
import type { Tool } from '../../tool/types.ts';
import type { Written } from '../writable.ts';
import { chooseTools, zipProject } from './project.ts';
import { requirementsOf } from './requirements.ts';

export async function writePythonProject(tools: Tool[]): Promise<Written> {
  const project = chooseTools(tools, 'python');
  const { text, notes } = requirementsOf(project.tools, runner.dependencies, await readHoldings());
  project.notes.push(...notes);
  return zipProject(project, {
    suffix: 'python',
    files: { 'requirements.txt': text, ...runner.files },
    notices: runner.notices,
    ignored: ['.venv/', '__pycache__/'],
    instructions: {
      needs:
        'Python 3.11 or newer. Toolwright itself runs 3.14, so use that for a tool that needs its syntax, its library or the very latest version of a package. On Windows, write `py` for `python3` and `.venv\\Scripts\\python` for `.venv/bin/python`.',
      install: 'python3 -m venv .venv\n.venv/bin/python -m pip install -r requirements.txt',
      start: '.venv/bin/python server.py',
      test: '.venv/bin/python server.py --test',
      command: '/path/to/server/.venv/bin/python',
      script: 'server.py',
      pinning:
        'On a Python before 3.14, a tool gets the newest version of a package that installs there, up to the one that Toolwright runs. `pip freeze` lists all that was installed, to pin it.',
    },
  });
}
