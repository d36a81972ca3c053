import { expect, test } from 'vitest';
import { readMarkdown } from '../../src/features/playground/markdown.ts';

/** Elements as tag(children), so that text can never pass for one. */
function outline(nodes) {
  return nodes
    .map((node) => (typeof node === 'string' ? node : `${node.tag}(${outline(node.children ?? [])})`))
    .join('');
}

function elementsIn(nodes) {
  return nodes.flatMap((node) =>
    typeof node === 'string' ? [] : [node, ...elementsIn(node.children ?? [])],
  );
}

test.each([
  ['**a** _b_ ~~c~~ `<d> &amp;`', 'p(strong(a) em(b) del(c) code(<d> &amp;))'],
  ['# One\n\nline\nnext', 'h3(One)p(linebr()next)'],
  ['3. a\n4. b\n   - c', 'ol(li(a)li(bul(li(c))))'],
  ['- [x] done\n- [ ] open', 'ul(li(☑ done)li(☐ open))'],
  ['> quoted\n\n---', 'blockquote(p(quoted))hr()'],
  ['| a | b |\n|---|--:|\n| 1<br>2 | 3 |', 'table(thead(tr(th(a)th(b)))tbody(tr(td(1br()2)td(3))))'],
  ['```js\nif (a < b) {', 'pre(if (a < b) {)'],
  ['R&D &amp; 1 &lt; 2 &#38;lt; \\*x\\*', 'p(R&D & 1 < 2 &lt; *x*)'],
  ['a <img src=x onerror=alert(1)> b', 'p(a <img src=x onerror=alert(1)> b)'],
  ['<script>alert(1)</script>', 'pre(<script>alert(1)</script>)'],
])('reads %j', (text, expected) => expect(outline(readMarkdown(text))).toBe(expected));

test.each([
  'javascript:alert(1)',
  'JaVaScRiPt:alert(1)',
  'java&#115;cript:alert(1)',
  'data:text/html,hello',
  'blob:https://example.com/1',
  'file:///notes.txt',
  '//example.com',
  '#/data',
])('%s is neither a link nor an image', (address) => {
  expect(outline(readMarkdown(`[text](${address}) ![alt](${address})`))).toBe('p(text [Image: alt])');
});

test('a remote image is a link, and only an image that is in the text itself is drawn', () => {
  const text = '![chart](https://example.com/a.png?b=1&amp;c=2) ![dot](data:image/png;base64,AAAA)';
  const [, link, image] = elementsIn(readMarkdown(text));
  expect(link).toMatchObject({
    tag: 'a',
    attributes: { href: 'https://example.com/a.png?b=1&c=2', rel: 'noopener noreferrer' },
  });
  expect(image).toEqual({ tag: 'img', attributes: { src: 'data:image/png;base64,AAAA', alt: 'dot' } });
});

test('text that is too deep or too long to lay out is still shown', () => {
  for (const text of [`${'>'.repeat(100)} end`, `${'>'.repeat(20_000)} end`, `${'*a* '.repeat(20_000)}end`]) {
    const nodes = readMarkdown(text);
    expect(elementsIn(nodes).length).toBeLessThan(30);
    expect(outline(nodes)).toContain('end');
  }
});
