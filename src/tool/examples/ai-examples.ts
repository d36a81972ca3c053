import { formatJson } from '../../schema/json.ts';
import type { Schema } from '../../schema/types.ts';
import { draftOf, type Draft } from '../draft.ts';
import type { Tool } from '../types.ts';
import chart from './media/chart.png?inline';
import invoice from './media/invoice.pdf?inline';

function allOf(properties: Record<string, Schema>): Schema {
  return { type: 'object', properties, required: Object.keys(properties) };
}

const EXTRACT_INVOICE: Tool = {
  formatVersion: 1,
  name: 'extract_invoice',
  description: 'Reads an invoice in a PDF. Returns its seller, number, dates, currency and total.',
  inputSchema: allOf({
    Document: {
      type: 'string',
      contentMediaType: 'application/pdf',
      description: 'The invoice, as the URL of a PDF or a data URL.',
    },
  }),
  outputSchema: allOf({
    Seller: { type: 'string', description: 'The business that issued the invoice.' },
    InvoiceNumber: { type: 'string', description: 'Exactly as it is printed.' },
    IssueDate: { type: 'string', format: 'date', description: 'As YYYY-MM-DD.' },
    DueDate: {
      type: ['string', 'null'],
      format: 'date',
      description: 'As YYYY-MM-DD. Null if none is given.',
    },
    Currency: { type: 'string', pattern: '^[A-Z]{3}$', description: 'An ISO 4217 code, such as USD.' },
    Total: { type: 'number', description: 'The amount to pay, with tax.' },
  }),
  language: 'instruction',
  source: [
    'Read the invoice in Document and extract its fields.',
    'Copy names and numbers as they are printed. Do not work out a due date that is not there.\n',
  ].join('\n'),
  tests: [
    {
      name: 'reads the fields, and invents no due date',
      arguments: { Document: invoice },
      expect: {
        contains: {
          InvoiceNumber: 'INV-2041',
          IssueDate: '2027-03-14',
          DueDate: null,
          Currency: 'EUR',
          Total: 84,
        },
      },
    },
    { name: 'refuses an image', arguments: { Document: chart }, expect: { error: 'expected a PDF' } },
  ],
};

const CLASSIFY_IMAGE: Tool = {
  formatVersion: 1,
  name: 'classify_image',
  description:
    'Sorts an image into photo, chart, screenshot, document or other. Returns the category and a caption.',
  inputSchema: allOf({
    Picture: {
      type: 'string',
      contentMediaType: 'image/*',
      description: 'The URL or data URL of a PNG, JPEG, GIF or WebP file.',
    },
  }),
  outputSchema: allOf({
    Category: {
      type: 'string',
      enum: ['photo', 'chart', 'screenshot', 'document', 'other'],
      description: 'What kind of image it is.',
    },
    Caption: { type: 'string', description: 'One sentence for someone who cannot see it.' },
  }),
  language: 'instruction',
  source: [
    'Decide what kind of image Picture is.',
    'A photograph of a page counts as a document. A plot of data counts as a chart, even without labels.',
    'If no category clearly fits, choose other.\n',
  ].join('\n'),
  tests: [
    { name: 'knows a bar chart', arguments: { Picture: chart }, expect: { contains: { Category: 'chart' } } },
    { name: 'refuses a PDF', arguments: { Picture: invoice }, expect: { error: 'expected an image' } },
  ],
};

export const AI_EXAMPLES: Draft[] = [EXTRACT_INVOICE, CLASSIFY_IMAGE].map((tool) =>
  draftOf(tool, formatJson(tool.tests?.[0]?.arguments)),
);
