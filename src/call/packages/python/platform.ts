// The Python that packages must fit.
import lockFile from 'pyodide/pyodide-lock.json';

const { python, abi_version: abi, platform, arch } = lockFile.info;
const MINOR = Number(python.split('.')[1]);

export const PYTHON_VERSION = python;
export const ABI_VERSION = abi;
export const WASM_PLATFORM = `pyemscripten_${abi}_${arch}`;

const PLATFORMS = ['any', WASM_PLATFORM, `pyodide_${abi}_${arch}`, `${platform}_${arch}`];

/** What the names in an environment marker stand for. */
export const MARKER_VALUES: Record<string, string> = {
  implementation_name: 'cpython',
  implementation_version: python,
  os_name: 'posix',
  platform_machine: arch,
  platform_python_implementation: 'CPython',
  platform_release: platform.replace('emscripten_', '').replaceAll('_', '.'),
  platform_system: 'Emscripten',
  platform_version: '#1',
  python_full_version: python,
  python_version: `3.${MINOR}`,
  sys_platform: 'emscripten',
};

/** Takes a wheel's tag, such as `py2.py3-none-any`. */
export function isCompatible(tag: string): boolean {
  const [pythons = [], abis = [], platforms = []] = tag.split('-').map((part) => part.split('.'));
  return (
    platforms.some((name) => PLATFORMS.includes(name)) &&
    pythons.some((interpreter) => abis.some((name) => fitsInterpreter(interpreter, name)))
  );
}

function fitsInterpreter(interpreter: string, abiName: string): boolean {
  const [, kind, minor] = /^(py|cp)3(\d*)$/.exec(interpreter) ?? [];
  if (kind === undefined || Number(minor) > MINOR) return false;
  if (kind === 'py') return abiName === 'none';
  return abiName === 'abi3' || (Number(minor) === MINOR && ['none', interpreter].includes(abiName));
}
