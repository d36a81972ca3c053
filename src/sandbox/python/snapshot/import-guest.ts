import type { PyodideAPI } from 'pyodide';

const GUEST_FOLDER = '/lib/toolwright';
const GUEST_FILES = import.meta.glob<string>(['../toolwright_guest/*.py', '../../../runtime/python/*/*.py'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** The files are needed only here: the snapshot holds the imported modules, and the text of the stand-ins. */
export function importGuest(pyodide: PyodideAPI): void {
  for (const [path, text] of Object.entries(GUEST_FILES)) {
    const [folder = '', name = ''] = path.split('/').slice(-2);
    pyodide.FS.mkdirTree(`${GUEST_FOLDER}/${folder}`);
    pyodide.FS.writeFile(`${GUEST_FOLDER}/${folder}/${name}`, text);
  }
  pyodide.runPython(`import sys; sys.path.append("${GUEST_FOLDER}"); import toolwright_guest`);
}
