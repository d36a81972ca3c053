import { expectNoSeriousFindings } from '../support/axe.ts';
import { expect, test } from '../support/fixtures.ts';
import { js } from '../support/tools.ts';
import { workbookOf } from '../support/workbook.ts';

function drop(app, name, bytes) {
  return app.dialog.evaluate(
    (dialog, [fileName, content]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(content)], fileName));
      dialog.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...bytes]],
  );
}

test('a spreadsheet is dropped, mapped, run, mended and downloaded', async ({ app }) => {
  const source = `if (sku === 'bad') throw new Error('No such item'); console.log('priced', sku);
return { sku, total: unit_price * count }`;
  // A row is one item, also of a tool that takes batches.
  await app.direct.load({
    ...js(source, { sku: 'string', unit_price: 'number', count: 'integer' }),
    batch: true,
  });
  await app.button('Run on a table').click();
  const text = '\uFEFFPrices\r\n\r\nSKU\tUnit Price\r\n00123\t1,234\r\nbad\t5\r\n=A1\t-3\r\nx\tabc\r\n';
  await drop(app, 'prices.txt', Buffer.from(text, 'utf16le'));
  await expect(app.dialog).toContainText('Choose a column or a fixed value for count');
  await drop(app, 'prices.xlsx', Buffer.from('PK'));
  await expect(app.dialog.getByRole('alert')).toContainText('is not an .xlsx workbook');

  await app.dialog.getByLabel('count', { exact: true }).selectOption('A fixed value');
  await app.dialog.getByLabel('Fixed value of count').fill('2');
  await expect(app.dialog).toContainText('Row 4, Unit Price: is "1,234" 1234 or 1.234?');
  await expect(app.button('Run 4 rows')).toBeDisabled();
  await app.button('Decimal point: 1,234.5').click();
  await expectNoSeriousFindings(app, 'the mapping');
  await app.button('Run 4 rows').click();
  await expect(app.dialog).toContainText('2 OK, 2 failed');

  await app.button('output.total').click();
  await expect(app.page.getByRole('button', { name: /^Open row/ })).toHaveText(['6', '4', '5', '7']);
  await expectNoSeriousFindings(app, 'the results');
  await app.button('Open row 4').click();
  const row = app.page.getByRole('dialog', { name: 'Row 4' });
  await row.getByRole('tab', { name: /^Logs/ }).click();
  await expect(row).toContainText('priced 00123');
  await expectNoSeriousFindings(app, 'a row');

  // All outside a dialog is out of reach, so the news of a failure must come inside.
  await app.inPage(() => {
    navigator.clipboard.writeText = () => {
      delete navigator.clipboard.writeText;
      return Promise.reject(new Error('Locked.'));
    };
  });
  await row.getByRole('tab', { name: 'Result' }).click();
  await app.button('Copy the result', row).click();
  await expect(row).toContainText('Locked.');
  await app.page.keyboard.press('Escape');
  await expect(row).toBeHidden();
  await app.button('Dismiss', app.dialog).click();
  await expect(app.page.getByText('Locked.')).toBeHidden();
  await app.button('Close').click();

  await app.setText(source.replace("'bad'", "'worse'"));
  await app.button('Run on a table').click();
  await expect(app.dialog).toContainText('2 OK, 2 failed');
  await app.button('Run failed rows again').click();
  await expect(app.dialog).toContainText('3 OK, 1 failed');
  const csv = await app.download(() => app.button('Download CSV').click());
  expect(csv.text.trim().split('\r\n')).toEqual([
    'row,status,SKU,Unit Price,output.sku,output.total,error',
    `6,ok,"'=A1",-3,"'=A1",-6,`,
    '5,ok,bad,5,bad,10,',
    '4,ok,00123,"1,234",00123,2468,',
    '7,failed,x,abc,,,"Unit Price: ""abc"" is not a number."',
  ]);
  await app.dialog.getByLabel('Filter rows').fill('0012');
  const lines = await app.download(() => app.button('Download JSON Lines').click());
  expect(JSON.parse(lines.text)).toMatchObject({ row: 4, output: { sku: '00123', total: 2468 } });
});

test("a workbook and Excel's plain CSV are read, and what they leave open is asked", async ({ app }) => {
  await app.direct.load(
    js('return `${id} ${at}`', { id: 'string', at: { type: 'string', format: 'date-time' } }),
  );
  await app.button('Run on a table').click();
  const orders = [
    ['id', 'at'],
    [
      { value: 123, format: '00000' },
      { value: 45839.5, format: 'm/d/yy h:mm' },
    ],
    ['Total', 1],
  ];
  await drop(app, 'orders.xlsx', workbookOf({ About: [['Made for the shop']], Orders: orders }));
  await expect(app.dialog.getByLabel('Sheet')).toHaveValue('Orders');
  await expect(app.dialog).toContainText('Row 3 looks like a total');
  await app.button('Leave out').dblclick();
  await expect(app.button('Run 1 row')).toBeDisabled();
  await expectNoSeriousFindings(app, 'a question');
  await app.dialog.getByLabel('Another time zone for at').selectOption('Europe/Berlin');
  await app.button('Run 1 row').click();
  await expect(app.dialog).toContainText('00123 2025-07-01T12:00:00+02:00');

  await drop(app, 'plain.csv', Buffer.from('id;at\r\nK\xF6ln \x80;2025-01-01T00:00Z', 'latin1'));
  await expect(app.dialog.getByRole('alert')).toContainText('Choose its encoding');
  await app.button('Read as Windows-1252').click();
  await expect(app.dialog.getByRole('group', { name: 'Preview' })).toContainText('Köln €');
  await app.dialog.getByLabel('Encoding').selectOption('windows-1251');
  await expect(app.dialog.getByRole('group', { name: 'Preview' })).toContainText('Kцln');
});

test('a pasted table is stopped, and the rest is run later', async ({ app }) => {
  await app.direct.load(js('while (n === 2); return n', { n: 'integer' }));
  await app.button('Run on a table').click();
  await app.paste(app.dialog, '{"n": 1}\n{"n": 2}\n{"n": 3}');
  await app.button('Run 3 rows').click();
  await expect(app.dialog).toContainText('2 of 3 rows');
  await app.page.keyboard.press('Escape');
  await app.button('Table is running…').click();
  await app.button('Stop').click();
  await expect(app.dialog).toContainText('2 OK, 1 not run');

  await app.button('Table').click();
  await app.dialog.getByLabel('Text of the table').fill('{"n": 1}\n{"n": 20}\n{"n": 3}');
  await app.button('Resume').click();
  await expect(app.dialog).toContainText('3 OK');
  // A narrow window hides Try it, and must not take the dialog along.
  await app.page.setViewportSize({ width: 390, height: 800 });
  await expect(app.dialog.getByRole('row').nth(2).getByRole('cell')).toHaveText(['2', 'OK', '20', '20']);
  await app.button('Close').click();

  await app.tab('Settings').click();
  await app.page.getByLabel('Accept batches').check();
  await expect.poll(async () => (await app.stored('subject')).batch).toBe(true);
});

test('evaluation cases come from a workbook, once its questions are answered', async ({ app }) => {
  await app.api('save', [js('return rate', { rate: 'number' })]);
  await app.goTo('Evaluations');
  await app.button('New suite').click();
  await app.choose('Add several', 'From a table');
  const rows = [
    ['Prompt', 'Tool', 'Rate'],
    ['Add the tax', 'subject', { value: 0.19, format: '0%' }],
  ];
  await drop(app, 'cases.xlsx', workbookOf({ Cases: rows }));
  await expect(app.dialog).toContainText('is "19%" 0.19 or 19?');
  await app.button('50% is 0.5').click();
  await expect(app.dialog.getByRole('listitem')).toContainText(/"rate": ?0\.19/);
  await expect(app.button('Add 1 case')).toBeEnabled();
});
