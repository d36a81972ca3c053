import untypedPunycode from 'unenv/node/punycode';
import url from 'unenv/node/url';

const punycode = untypedPunycode as { toUnicode: (domain: string) => string };

/** The package's own only encodes, where Node also maps and checks the name. */
const domainToASCII = (domain: string): string =>
  URL.canParse(`ws://${domain}`) ? new URL(`ws://${domain}`).hostname : '';

const domainToUnicode = (domain: string): string => punycode.toUnicode(domainToASCII(domain));

export const modules = { punycode, url: { ...url, domainToASCII, domainToUnicode } };
