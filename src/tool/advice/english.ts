import { wordSet, wordsOf } from './words.ts';

// Words that English shares with its neighbours, such as "a", "in", "to" and "date", prove nothing.
const ENGLISH = wordSet(`
  the and with from this that these those which when where whether what who how it its your their
  between into about each any given using are should current new optional due against by if
  validate verify execute perform analyze
  checks validates verifies processes handles runs executes performs analyses analyzes does splits helps
`);

const FOREIGN = wordSet(`
  el la los las del una un para por con que y en de du le les des une et pour avec dans est sur
  der das und ein eine einen einer mit von ist zu oder den il di che della gli um uma da em
  het een van voor och att av og af til som na się jest nie dan yang untuk dari ve bir ile
`);

const OTHER_LETTER = /(?![a-z])\p{L}/u;

/** Rules that look for English words must stay quiet on any other text, so doubt counts as "no". */
export function isEnglish(text: string): boolean {
  const words = wordsOf(text);
  const english = words.filter((word) => ENGLISH.has(word));
  const foreign = words.filter((word) => FOREIGN.has(word) || OTHER_LETTER.test(word));
  return english.length > foreign.length;
}
