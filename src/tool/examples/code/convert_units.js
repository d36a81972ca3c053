// What each unit measures, and its size in metres, kilograms or litres.
const UNITS = {
  cm: ['length', 0.01],
  m: ['length', 1],
  km: ['length', 1000],
  in: ['length', 0.0254],
  ft: ['length', 0.3048],
  mi: ['length', 1609.344],
  g: ['mass', 0.001],
  kg: ['mass', 1],
  oz: ['mass', 0.028349523125],
  lb: ['mass', 0.45359237],
  ml: ['volume', 0.001],
  l: ['volume', 1],
  us_gal: ['volume', 3.785411784],
};

/** @param {{ value: number, from: string, to: string }} input */
function main({ value, from, to }) {
  const [fromKind, fromSize] = UNITS[from];
  const [toKind, toSize] = UNITS[to];
  if (fromKind !== toKind) {
    // The model is sent this message, so it says what to change.
    throw new Error(
      `${from} is a ${fromKind} and ${to} is a ${toKind}. Use two of one kind.`,
    );
  }
  const converted = (value * fromSize) / toSize;
  return { value: Number(converted.toPrecision(10)), unit: to };
}
