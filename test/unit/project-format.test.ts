// A project as a folder, and as one tool file.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { readTools } from '../../src/formats/reading/files.ts';
import { writeTools } from '../../src/formats/write.ts';
import { js, py } from '../support/tools.ts';

const SHARED = { 'lib/a.js': 'export const a = 1', 'data/b.bin': { base64: 'AP8=' } };
const TOOLS = [
  py('import calendar\nreturn calendar.isleap(2028)', {}, { name: 'calendar' }),
  js("return read('private.csv')", {}, { name: 'nosy' }),
  js("import './lib/a.js'", {}, { name: 'old', files: { 'lib/a.js': 'export const a = 0' } }),
  js("import './lib/a.js'", {}, { name: 'user', files: SHARED }),
];
const project = {
  name: 'Tea shop',
  files: { ...SHARED, 'private.csv': '\ufeffa\r\n', 'empty.txt': '', '.env.example': 'KEY=' },
  documents: { 'Refunds.procedure.md': 'Use @user.' },
};
const essentials = ({ name, source, files = {} }) => ({ name, source, files });
const entriesOf = async (file) => unzipSync(new Uint8Array(await file.arrayBuffer()));

test.each(['project', 'toolwright'])(
  '%s gives each tool its own files back, and no others',
  async (format) => {
    const read = await readTools(await writeTools(TOOLS, format, { project }), {});
    expect([read.problems, read.project]).toEqual([[], project]);
    expect(read.tools.map(essentials)).toEqual(TOOLS.map(essentials));
  },
);

describe('a folder that a person has zipped', () => {
  async function readChanged(change) {
    const entries = await entriesOf(
      await writeTools(TOOLS.slice(-1), 'project', { project: { name: 'Tea shop' } }),
    );
    return readTools(new File([zipSync(change(entries))], 'shop.zip'), {});
  }

  test('may have a top folder, CRLF, byte order marks, and files of other programs', async () => {
    const saved = ([path, bytes]) => [
      `shop-main/${path}`,
      path.endsWith('.bin') ? bytes : strToU8(`\ufeff${strFromU8(bytes).replaceAll('\n', '\r\n')}`),
    ];
    const others = [
      '__MACOSX/shop-main/._user.js',
      'shop-main/.DS_Store',
      'shop-main/.env',
      'shop-main/node_modules/a.js',
    ];
    const read = await readChanged((entries) =>
      Object.fromEntries([
        ...Object.entries(entries).map(saved),
        ...others.map((path) => [path, strToU8('x')]),
      ]),
    );
    expect([read.tools.map(essentials), read.project.files]).toEqual([
      TOOLS.slice(-1).map(essentials),
      SHARED,
    ]);
  });

  test.each([
    ['toolwright.json', '{"formatVersion": 2}', /newer Toolwright/],
    ['user.tool.json', '{', /^user\.tool\.json: /],
    ['../out.txt', 'x', /would leave the project/],
    ['LIB/c.js', 'x', /differ only in case/],
  ])('with this %s says what is wrong', async (path, text, message) => {
    const { problems } = await readChanged((entries) => ({ ...entries, [path]: strToU8(text) }));
    expect(problems).toContainEqual(expect.stringMatching(message));
  });
});
