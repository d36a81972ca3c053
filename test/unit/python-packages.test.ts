import { describe, expect, test } from 'vitest';
import { isCompatible } from '../../src/call/packages/python/platform.ts';
import { allows, readRequirements } from '../../src/call/packages/python/requirement.ts';
import { resolve } from '../../src/call/packages/python/resolve.ts';
import { modulesToFetch } from '../../src/source/python-packages.ts';
import { readWheel } from '../../src/call/packages/python/wheel.ts';
import { pythonImports } from '../../src/source/python-imports.ts';
import { wheelOf } from '../support/package-sources.ts';

describe('imports', () => {
  test.each([
    ['import a, b.c as d', ['a', 'b.c']],
    ['\ufefffrom a.b import (\r\n  c,\r\n)\r\nfrom d import*', ['a.b', 'd']],
    ['import a, \\\n  b; import c', ['a', 'b', 'c']],
    ['def f():\n\ttry: import a\n\texcept ImportError: import b', ['a', 'b']],
    ['"""\nimport a\n"""\n# import b\nx = "#"; import c\ny = \'\\\'; import d\'', ['c']],
    ['from . import a\nfrom .b import c\nraise E from error\nimportant = 1', []],
    [
      'if TYPE_CHECKING:\n  import a\nelse:\n  import b\nif __name__ == "__main__":\n\n  import c\nimport d',
      ['b', 'd'],
    ],
  ])('%j', (source, modules) => expect(pythonImports(source)).toEqual(modules));

  test.each(['"', '"""', '\\', 'a', ' ', ';', "'\\"])('a megabyte of %j is read', (filler) => {
    expect(pythonImports(`import a\n"${filler.repeat(2 ** 20 / filler.length)}`)).toEqual(['a']);
  });

  test('only packages are fetched, with time zones for zoneinfo', () => {
    expect(modulesToFetch({ source: 'import os.path, js, __future__, zoneinfo, yaml' })).toEqual([
      'yaml',
      'tzdata',
    ]);
    expect(modulesToFetch({ source: 'from pydantic import EmailStr' })).toEqual([
      'pydantic',
      'email_validator',
    ]);
    expect(modulesToFetch({ source: 'import bs4\nbs4.BeautifulSoup(text, "html.parser")' })).toEqual(['bs4']);
  });
});

test.each([
  ['import yaml', ['yaml']],
  ['from yaml import make\nimport shop', []],
  ['import helper', ['helper']],
  ['import sys\nsys.path.insert(0, "lib")\nimport helper', []],
])("with a project's modules, %j fetches %j", (source, modules) => {
  const files = { 'yaml/make.py': '', 'shop/__init__.py': '', 'lib/helper.py': '' };
  expect(modulesToFetch({ source, files })).toEqual(modules);
});

describe('requirements', () => {
  test('are read as pip reads them', () => {
    expect(readRequirements(['# note', '', ' My_Pkg.x [A_b, c] (>= 1.0, <2)  # why'])).toEqual([
      { name: 'my-pkg-x', extras: ['a-b', 'c'], specifier: '>= 1.0, <2', marker: '' },
    ]);
  });

  test.each([
    ['python_version < "3.9"', false],
    ['python_version >= "3.9" and sys.platform != \'win32\'', true],
    ['os_name == "posix" or os_name == "nt" and extra == "x"', true],
    ['(os_name == "posix" or os_name == "nt") and extra == "x"', false],
    ['"arm" not in platform_machine', true],
    ['python_full_version == "3.14.*"', true],
  ])('%s is %s', (marker, holds) => expect(readRequirements([`a; ${marker}`])).toHaveLength(Number(holds)));

  test.each([
    ['a=1', /not a requirement/],
    ['a b', /not a requirement/],
    ['../a', /not a requirement/],
    ['a @ https://files.test/a.zip', /Add the wheel/],
    ['a; colour == "red"', /cannot be read/],
    ['a; (os_name == "nt"', /cannot be read/],
    ['a'.repeat(1001), /at most 1000/],
  ])('%s is refused', (text, message) => expect(() => readRequirements([text])).toThrow(message));
});

describe('wheels', () => {
  test.each([
    ['py2.py3-none-any', true],
    ['cp314-cp314-pyemscripten_2026_0_wasm32', true],
    ['cp310-abi3-pyemscripten_2026_0_wasm32', true],
    ['cp313-cp313-pyemscripten_2026_0_wasm32', false],
    ['cp314-cp314-pyodide_2025_0_wasm32', false],
    ['py2-none-any', false],
    ['py3-none-win_amd64', false],
  ])('%s fits: %s', (tag, fits) => expect(isCompatible(tag)).toBe(fits));

  test('are read by their content', async () => {
    const files = { 'one.py': '', 'two/deep/x.py': '', 'three.cpython-314.so': '', 'docs/a.txt': '' };
    const { bytes, fileName } = wheelOf('A_b', '1.0', { files, requires: ['c>1'] });
    expect(await readWheel(new Blob([bytes]), '', 'saved.zip')).toMatchObject({
      ...{ name: 'a-b', version: '1.0', fileName, requires: ['c>1'], modules: ['one', 'two', 'three'] },
    });
    await expect(readWheel(new Blob([]), '', 'empty.whl')).rejects.toThrow(/empty.whl is not a Python wheel/);
  });
});

describe('resolving', () => {
  /** `releases` maps "name version", newest first, to its requirements. */
  async function chosen(wanted, releases) {
    const wheels = Object.entries(releases).map(([key, requires]) => {
      const [name, version] = key.split(' ');
      return { name, version, requires };
    });
    const finder = {
      async *wheelsFor(requirement) {
        yield* wheels.filter(
          ({ name, version }) => name === requirement.name && allows(requirement, version),
        );
      },
      whyNone: async () => 'none.',
    };
    return (await resolve(readRequirements(wanted), finder)).map(({ name, version }) => `${name} ${version}`);
  }

  test('follows extras and cycles, and puts dependencies first', async () => {
    const releases = {
      'a 1': ['b', 'c; extra == "X_y"', 'd @ https://d.test ; extra == "z"'],
      'b 1': ['a'],
      'c 1': [],
    };
    expect(await chosen(['a'], releases)).toEqual(['b 1', 'a 1']);
    expect(await chosen(['a', 'a[x-y]'], releases)).toEqual(['c 1', 'b 1', 'a 1']);
  });

  test('takes an older version if the newest needs what cannot be had', async () => {
    expect(await chosen(['a'], { 'a 2': ['core==2'], 'a 1': ['core==1'], 'core 1': [] })).toEqual([
      'core 1',
      'a 1',
    ]);
  });

  test('goes back on a version that a later package rules out', async () => {
    const many = Object.fromEntries([9, 8, 7, 6, 5, 4, 3, 2, 1].map((version) => [`a ${version}`, []]));
    expect(await chosen(['a', 'b'], { ...many, 'b 1': ['a<2'] })).toEqual(['b 1', 'a 1']);
  });

  test('names what is missing or in conflict', async () => {
    await expect(chosen(['a'], { 'a 1': ['b>1'] })).rejects.toThrow(
      'The package b>1, which a needs, is not available',
    );
    const releases = { 'a 2': [], 'a 1': [], 'b 1': ['a<2'] };
    await expect(chosen(['a>=2', 'b'], releases)).rejects.toThrow('a<2, which b needs, conflicts with a 2');
  });
});
