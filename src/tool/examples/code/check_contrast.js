/**
 * @param {string} text
 * @param {string} background
 * @param {boolean} large_text
 */
function main(text, background, large_text) {
  const [darker, lighter] = [text, background]
    .map(luminance)
    .sort((a, b) => a - b);
  const ratio = (lighter + 0.05) / (darker + 0.05);
  return {
    // Rounded down: 4.499 does not pass as 4.5.
    ratio: Math.floor(ratio * 100) / 100,
    passes_aa: ratio >= (large_text ? 3 : 4.5),
    passes_aaa: ratio >= (large_text ? 4.5 : 7),
  };
}

/** @param {string} colour */
function luminance(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => {
    const part = parseInt(colour.slice(at, at + 2), 16) / 255;
    return part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
