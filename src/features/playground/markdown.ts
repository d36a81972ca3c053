import { decodeHTMLStrict } from 'entities/decode';
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { imageUrlOf } from '../../tool/image.ts';

/** Tags and attribute names come from this file alone, never from the text. */
export type MarkdownNode =
  | string
  | { tag: string; attributes?: Record<string, string | number | boolean>; children?: MarkdownNode[] };

/** The lexer's time grows with the square of some texts' length. */
const MAX_LENGTH = 50_000;
const MAX_DEPTH = 24;
const LINK_PROTOCOLS = ['http:', 'https:', 'mailto:'];
/** The page has the levels above. */
const FIRST_HEADING = 3;

/** Markdown as elements that run nothing and load nothing. HTML in it stays text. */
export function readMarkdown(text: string): MarkdownNode[] {
  const plain = [{ tag: 'p', attributes: { class: 'plain' }, children: [text] }];
  if (text.length > MAX_LENGTH) return plain;
  try {
    return nodesOf(Lexer.lex(text, { gfm: true, breaks: true }), 0);
  } catch {
    // Nested too deeply for the lexer's stack.
    return plain;
  }
}

function nodesOf(tokens: Token[], depth: number): MarkdownNode[] {
  if (depth > MAX_DEPTH) return tokens.map(({ raw }) => raw);
  return (tokens as MarkedToken[]).flatMap((token) => nodeOf(token, (inner) => nodesOf(inner, depth + 1)));
}

type Descend = (tokens: Token[]) => MarkdownNode[];

function nodeOf(token: MarkedToken, descend: Descend): MarkdownNode | MarkdownNode[] {
  switch (token.type) {
    case 'space':
    case 'def':
      return [];
    case 'text':
      return token.tokens ? descend(token.tokens) : decodeHTMLStrict(token.raw);
    case 'escape':
      return token.text;
    case 'paragraph':
      return { tag: 'p', children: descend(token.tokens) };
    case 'heading':
      return { tag: `h${Math.min(token.depth + FIRST_HEADING - 1, 6)}`, children: descend(token.tokens) };
    case 'strong':
    case 'em':
    case 'del':
    case 'blockquote':
      return { tag: token.type, children: descend(token.tokens) };
    case 'br':
    case 'hr':
      return { tag: token.type };
    case 'codespan':
      return { tag: 'code', children: [token.text] };
    case 'code':
      return { tag: 'pre', children: [token.text] };
    case 'list':
      return {
        tag: token.ordered ? 'ol' : 'ul',
        attributes: token.ordered ? { start: token.start } : {},
        children: descend(token.items),
      };
    case 'list_item':
      return { tag: 'li', children: descend(token.tokens) };
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ ';
    case 'table':
      return tableOf(token, descend);
    case 'link':
      return linkTo(token.href, descend(token.tokens));
    case 'image':
      return imageOf(token);
    case 'html':
      // Models write this tag for a second line in a table's cell.
      if (/^<br\s*\/?>$/i.test(token.raw)) return { tag: 'br' };
      return token.block ? { tag: 'pre', children: [token.raw.trimEnd()] } : token.raw;
  }
}

function tableOf({ header, rows }: Tokens.Table, descend: Descend): MarkdownNode {
  const rowOf = (cells: Tokens.TableCell[]): MarkdownNode => ({
    tag: 'tr',
    children: cells.map((cell) => ({
      tag: cell.header ? 'th' : 'td',
      attributes: { align: cell.align ?? 'left' },
      children: descend(cell.tokens),
    })),
  });
  return {
    tag: 'table',
    // A wide one scrolls.
    attributes: { tabindex: 0 },
    children: [
      { tag: 'thead', children: [rowOf(header)] },
      { tag: 'tbody', children: rows.map(rowOf) },
    ],
  };
}

function linkTo(address: string, children: MarkdownNode[]): MarkdownNode | MarkdownNode[] {
  const decoded = decodeHTMLStrict(address);
  const url = URL.canParse(decoded) ? new URL(decoded) : undefined;
  if (!url || !LINK_PROTOCOLS.includes(url.protocol)) return children;
  const attributes = { href: url.href, title: url.href, target: '_blank', rel: 'noopener noreferrer' };
  return { tag: 'a', attributes, children };
}

/** Loading a remote image would hand its address, and whatever a model put in it, to that host. */
function imageOf({ href, text }: Tokens.Image): MarkdownNode | MarkdownNode[] {
  const src = imageUrlOf(href);
  if (src) return { tag: 'img', attributes: { src, alt: text } };
  return linkTo(href, [text ? `[Image: ${text}]` : '[Image]']);
}
