// The arguments that each tool is called with, right and wrong. A file gets the calls of the tools that it has.

const ADDRESS = { streetName: 'quay road', floor: '2' };
const LINES = [{ item: 'rope', count: 2 }, { item: 'tar' }];

const IN_BOTH = {
  add: [{ a: 1, b: 2 }, { a: 1 }, { a: '7' }, { a: 1.5 }, { a: 1, c: 2 }, { a: true }, {}],
  book: [8, 9, 0].map((seats) => ({ seats, name: ' tern' })).concat({ seats: 1, name: 5 }),
  stock: [{ item: 'rope' }, { item: 'tar' }, { item: ['rope'] }],
  fee: [{ length: 2 }],
  pay: [{ net: 100 }, { net: -1 }, { net: 0 }, { net: 'much' }],
  private: [{}],
  count_up: [{ to: 3 }],
  log_in: [{}],
};

export const PYTHON_CALLS = {
  ...IN_BOTH,
  schedule: [
    { at: '2031-03-04T09:30' },
    { at: '2031-03-04T09:30:00+02:00', until: '2031-03-05' },
    { at: '2031-03-04', until: null },
    { at: 'tomorrow' },
  ],
  pack: [
    { size: 'l' },
    { size: 's', wrap: 'cloth', is_gift: 'yes' },
    { size: 'SMALL' },
    { size: 's', wrap: '' },
  ],
  ship: [
    { address: ADDRESS, lines: LINES },
    { address: JSON.stringify(ADDRESS), lines: JSON.stringify(LINES) },
    { address: { street_name: 'quay road' }, lines: [] },
    { address: { streetName: ' ' }, lines: [] },
    { address: { ...ADDRESS, floor: -1 }, lines: [] },
  ],
  share: [
    { total: 10, people: 3 },
    { total: 1, people: 0 },
  ],
  price: [{ item: 'rope' }, { item: 'tar' }],
  miscount: [{}],
  route: [{ start: 'oslo' }, { start: 'oslo', stops: '3' }, { start: 'oslo', stops: 4 }],
  refund: [{ order: 4 }, { order: 'last' }],
  customers: [{}],
  search: [{}],
  total: [{ start: 1, amounts: [2, '3'] }, { start: 1 }, { start: 1, amounts: ['many'] }],
  tag: [{ item: 'rope', counts: { red: '2' } }, { item: 'rope' }],
  find: [
    { item: 'rope', red: '2' },
    { item: 'rope', red: 'many' },
  ],
  double: [{ length: 2 }],
  cite: [{ start: 'oslo' }],
  north_tally: [{ count: 2 }, { count: '2' }, { count: 0 }],
  north_port: [{}],
  south_port: [{}],
  label: [ADDRESS, { address: ADDRESS }],
};

export const JAVASCRIPT_CALLS = {
  ...IN_BOTH,
  ship: [
    { street: 'Quay Road', lines: [{ size: 's', count: null, note: 'Left out.' }] },
    { street: ' ', lines: [] },
    { street: 'Quay Road', lines: [{ size: 'm', count: 1 }] },
    { street: 'Quay Road', lines: '[]' },
  ],
  toll: [{ axles: 2 }],
};
