import type { JsonObject, Schema } from '../../schema/types.ts';
import type { Tool } from '../types.ts';

export interface ExampleDefinition {
  /** The file in code/, whose name is the tool's. */
  file: string;
  description: string;
  /** Those without a default are required. */
  inputs: Record<string, Schema>;
  arguments: JsonObject;
  more?: Partial<Tool>;
}

const UNITS = ['cm', 'm', 'km', 'in', 'ft', 'mi', 'g', 'kg', 'oz', 'lb', 'ml', 'l', 'us_gal'];
const COLOUR = { type: 'string', pattern: '^#[0-9a-fA-F]{6}$' };
const TIME = { type: 'string', pattern: '^([01]\\d|2[0-3]):[0-5]\\d$', description: 'As HH:MM.' };
const SPAN = { type: 'object', properties: { start: TIME, end: TIME }, required: ['start', 'end'] };

/** The first is the one that a first visit opens. */
export const DEFINITIONS: [ExampleDefinition, ...ExampleDefinition[]] = [
  {
    file: 'split_bill.js',
    description:
      'Splits a bill and its tip between people. Returns the tip, the new total and shares that add up to the cent.',
    inputs: {
      total: { type: 'number', minimum: 0, description: 'The bill before the tip.' },
      people: { type: 'integer', minimum: 1, maximum: 100, description: 'How many share it.' },
      tip_percent: { type: 'number', minimum: 0, default: 0, description: 'The tip: 15 means 15%.' },
    },
    arguments: { total: 86.5, people: 3, tip_percent: 12 },
  },
  {
    file: 'add_business_days.js',
    description: 'Counts working days from a date, skipping weekends and holidays. Returns the date reached.',
    inputs: {
      start: { type: 'string', format: 'date', description: 'The day to count from, as YYYY-MM-DD.' },
      days: {
        type: 'integer',
        minimum: -10_000,
        maximum: 10_000,
        description: 'Working days to add; negative to go back.',
      },
      holidays: {
        type: 'array',
        items: { type: 'string', format: 'date' },
        default: [],
        description: 'Other days off, as YYYY-MM-DD.',
      },
    },
    arguments: { start: '2027-04-29', days: 5, holidays: ['2027-05-03'] },
  },
  {
    file: 'convert_units.js',
    description:
      'Converts a length, mass or volume between metric and US units. Returns the value and its unit.',
    inputs: {
      value: { type: 'number', description: 'The amount to convert.' },
      from: { type: 'string', enum: UNITS, description: 'The unit that it is in.' },
      to: { type: 'string', enum: UNITS, description: 'The unit wanted.' },
    },
    arguments: { value: 26.2, from: 'mi', to: 'km' },
  },
  {
    file: 'check_contrast.js',
    description:
      'Measures the contrast of text on a background. Returns the ratio and whether it passes WCAG AA and AAA.',
    inputs: {
      text: { ...COLOUR, description: 'The colour of the text, as #rrggbb.' },
      background: { ...COLOUR, description: 'The colour behind it, as #rrggbb.' },
      large_text: { type: 'boolean', default: false, description: 'True from 18 pt, or 14 pt in bold.' },
    },
    arguments: { text: '#767676', background: '#ffffff' },
  },
  {
    file: 'check_iban.ts',
    description:
      'Checks the form and the check digits of an IBAN. Returns it formatted, or the reason that it is wrong.',
    inputs: { iban: { type: 'string', description: 'The account number, with or without spaces.' } },
    arguments: { iban: 'gb82west12345698765432' },
  },
  {
    file: 'find_free_slots.ts',
    description:
      "Finds the gaps between a day's meetings. Returns each gap that is long enough, with its start and end.",
    inputs: {
      day: { ...SPAN, description: 'The working hours.' },
      busy: { type: 'array', items: SPAN, description: 'The meetings, in any order. They may overlap.' },
      minutes: { type: 'integer', minimum: 1, default: 30, description: 'The shortest useful gap.' },
    },
    arguments: {
      day: { start: '09:00', end: '17:00' },
      busy: [
        { start: '13:00', end: '16:45' },
        { start: '09:30', end: '11:00' },
      ],
    },
  },
  {
    file: 'loan_payment.py',
    description:
      'Works out a fixed-rate loan in exact decimals. Returns the monthly payment and the total interest.',
    inputs: {
      amount: { type: 'number', exclusiveMinimum: 0, description: 'The sum borrowed.' },
      yearly_rate_percent: {
        type: 'number',
        minimum: 0,
        description: 'The nominal rate: 4.5 means 4.5% a year.',
      },
      months: { type: 'integer', minimum: 1, description: 'The number of monthly payments.' },
    },
    arguments: { amount: 200_000, yearly_rate_percent: 6, months: 360 },
  },
  {
    file: 'query_csv.py',
    description: 'Runs a SQLite query on CSV text. Returns the resulting rows as objects.',
    inputs: {
      table: { type: 'string', description: 'CSV text whose first row names the columns.' },
      sql: { type: 'string', description: 'One SELECT statement. The table is named data.' },
    },
    arguments: {
      table: 'region,product,units\nnorth,kettle,12\nsouth,kettle,7\nnorth,toaster,5',
      sql: 'SELECT region, SUM(units) AS units FROM data GROUP BY region',
    },
  },
  {
    file: 'closest_match.py',
    description:
      'Matches misspelled text to known values. Returns the nearest ones, each with a score from 0 to 1.',
    inputs: {
      text: { type: 'string', description: 'The text as it was written.' },
      choices: {
        type: 'array',
        items: { type: 'string' },
        minItems: 1,
        description: 'The values that it may mean.',
      },
      limit: { type: 'integer', minimum: 1, default: 2, description: 'How many matches to return.' },
    },
    arguments: { text: 'edinbrugh', choices: ['Eindhoven', 'Edinburgh', 'Hamburg'] },
  },
  {
    file: 'describe_numbers.py',
    description:
      'Summarises a list of numbers. Returns the count, mean, median, standard deviation and outliers.',
    inputs: {
      values: {
        type: 'array',
        items: { type: 'number' },
        minItems: 2,
        description: 'Two or more measurements.',
      },
    },
    arguments: { values: [12, 15, 14, 13, 96] },
  },
];
