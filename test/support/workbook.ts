// Writes the XML of a workbook itself, so that the reader is not tested against its own writer.
import { strToU8, zipSync } from 'fflate';

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATION = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');

function relations(targets) {
  const items = targets.map(
    ([type, target], at) => `<Relationship Id="r${at}" Type="${RELATION}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${PACKAGE}/relationships">${items.join('')}</Relationships>`;
}

/**
 * `sheets` has rows of cells by name. A cell is a value, `{ value, format, formula, type }`, or `{ shared }` with the XML
 * of a shared string. `settings` and `afterRows` are XML for the workbook and for each sheet.
 */
export function workbookOf(sheets, { settings = '', afterRows = '', hiddenRows = [] } = {}) {
  const [formats, strings] = [[], []];

  function cellXml(cell, place) {
    if (cell === null) return '';
    if (typeof cell === 'string') return cellXml({ shared: `<t>${escaped(cell)}</t>` }, place);
    if (cell.shared) return `<c r="${place}" t="s"><v>${strings.push(`<si>${cell.shared}</si>`) - 1}</v></c>`;
    const { value = '', format, formula, type = 'n' } = typeof cell === 'object' ? cell : { value: cell };
    const style = format ? formats.push(format) : 0;
    return `<c r="${place}" t="${type}" s="${style}">${formula ? `<f>${formula}</f>` : ''}<v>${value}</v></c>`;
  }

  function rowXml(cells, at) {
    const inner = cells.map((cell, column) => cellXml(cell, `${String.fromCharCode(65 + column)}${at + 1}`));
    return `<row r="${at + 1}" hidden="${Number(hiddenRows.includes(at + 1))}">${inner.join('')}</row>`;
  }

  const names = Object.keys(sheets);
  const parts = {};
  for (const [at, name] of names.entries())
    parts[`xl/sheet${at}.xml`] =
      `<worksheet ${MAIN}><sheetData>${sheets[name].map(rowXml).join('')}</sheetData>${afterRows}</worksheet>`;
  const listed = names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`);
  const codes = formats.map(
    (format, at) => `<numFmt numFmtId="${164 + at}" formatCode="${escaped(format)}"/>`,
  );
  const styles = formats.map((_, at) => `<xf numFmtId="${164 + at}"/>`);
  Object.assign(parts, {
    '[Content_Types].xml': `<Types xmlns="${PACKAGE}/content-types"/>`,
    '_rels/.rels': relations([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATION}">${settings}<sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations([
      ...names.map((_, at) => ['worksheet', `sheet${at}.xml`]),
      ['styles', 'styles.xml'],
      ['sharedStrings', 'sharedStrings.xml'],
    ]),
    'xl/sharedStrings.xml': `<sst ${MAIN}>${strings.join('')}</sst>`,
    'xl/styles.xml': `<styleSheet ${MAIN}><numFmts>${codes.join('')}</numFmts><cellXfs><xf numFmtId="0"/>${styles.join('')}</cellXfs></styleSheet>`,
  });
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
