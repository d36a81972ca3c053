import { JSDOM } from 'jsdom';

/** Throws unless the XML is well formed. Gives the root's attributes, and each test case's with its one child. */
export function readJunit(xml) {
  const root = new JSDOM(xml, { contentType: 'application/xml' }).window.document.documentElement;
  const attributesOf = ({ attributes }) =>
    Object.fromEntries([...attributes].map(({ name, value }) => [name, value]));
  return {
    totals: attributesOf(root),
    suites: [...root.children].map(attributesOf),
    cases: [...root.querySelectorAll('testsuite > testcase')].map((element) => {
      const child = element.firstElementChild;
      return {
        ...attributesOf(element),
        ...(child && { [child.tagName]: child.textContent, ...attributesOf(child) }),
      };
    }),
  };
}
