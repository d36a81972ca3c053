// `$name` is not Python. A letter takes the sign's place, so that every offset stays.

/** Letters of African click languages, which are as wide as the sign and which code is unlikely to have. */
const STAND_INS = ['\u01c2', '\u01c1', '\u01c0', '\u01c3'];
const [USUAL = ''] = STAND_INS;

/** In strings too, since the keys of the schema get the same. */
export function withoutDollars(text: string, standIn = USUAL): string {
  return text.replace(/\$(?=[\p{ID_Start}_])/gu, standIn);
}

export function withDollars(text: string, standIn = USUAL): string {
  return text.replaceAll(standIn, '$');
}

/** For when the text must come back exactly. */
export function unusedStandIn(text: string): string {
  return STAND_INS.find((letter) => !text.includes(letter)) ?? '$';
}
