type Verdict =
  | { valid: true; country: string; formatted: string }
  | { valid: false; reason: string };

export function main(iban: string): Verdict {
  const compact = iban.replace(/[\s-]/g, '').toUpperCase();
  if (!/^[A-Z]{2}\d{2}[A-Z\d]{11,30}$/.test(compact)) {
    return {
      valid: false,
      reason: 'An IBAN is two letters, two digits, then 11 to 30 more.',
    };
  }

  // The first four characters go last, and A to Z count as 10 to 35.
  const moved = compact.slice(4) + compact.slice(0, 4);
  const digits = moved.replace(/[A-Z]/g, (letter) =>
    String(parseInt(letter, 36)),
  );
  if (BigInt(digits) % 97n !== 1n) {
    return {
      valid: false,
      reason: 'The check digits do not match: there is a typing error.',
    };
  }
  return {
    valid: true,
    country: compact.slice(0, 2),
    formatted: compact.replace(/.{4}(?!$)/g, '$& '),
  };
}
