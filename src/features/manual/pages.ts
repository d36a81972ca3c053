// The manual is docs/, so the site and the repository show the same pages.
import { Marked, type Tokens } from 'marked';
import { manualHref } from '../../app/router.svelte.ts';

const TEXTS = import.meta.glob<string>(['../../../docs/*.md', '../../../CHANGELOG.md'], {
  query: '?raw',
  import: 'default',
  eager: true,
});
const IMAGES = import.meta.glob<string>('../../../docs/images/*', {
  query: '?url',
  import: 'default',
  eager: true,
});

export const CONTENTS = 'readme';
export const PAGES = new Map(Object.entries(TEXTS).map(([path, text]) => [pageNameOf(path), text]));

export interface Section {
  page: string;
  /** Absent for the start of a page. */
  anchor?: string;
  heading: string;
  /** The page's title, and after it the section's own. */
  title: string;
  text: string;
}

function pageNameOf(path: string): string {
  return path.replace(/^.*\/|\.md$/g, '').toLowerCase();
}

/** As GitHub makes them, so that one link works in both places. */
function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');
}

export function htmlOf(page: string): string | undefined {
  const text = PAGES.get(page);
  const marked = new Marked({
    renderer: {
      // The app's own name is the first level.
      heading({ depth, tokens, text: heading }) {
        return `<h${depth + 1} id="manual-${anchorOf(heading)}" tabindex="-1">${this.parser.parseInline(tokens)}</h${depth + 1}>`;
      },
    },
    walkTokens(token) {
      const link = token as Tokens.Link | Tokens.Image;
      if (token.type === 'image') link.href = IMAGES[`../../../docs/${link.href}`] ?? '';
      if (token.type !== 'link' || URL.canParse(link.href)) return;
      const [path, anchor] = link.href.split('#');
      link.href = manualHref(path ? pageNameOf(path) : page, anchor);
    },
  });
  return text && marked.parse(text, { async: false });
}

/** The pages in the order of the contents, under its headings. */
export function chapters(): { title: string; pages: { name: string; title: string }[] }[] {
  return sectionsOf(CONTENTS).flatMap(({ anchor, heading, text }) => {
    const links = [...text.matchAll(/^- \[(.+?)\]\((.+?)\)/gm)];
    const pages = links.map(([, title = '', path = '']) => ({ name: pageNameOf(path), title }));
    return anchor ? { title: heading, pages } : [];
  });
}

function sectionsOf(page: string): Section[] {
  const sections: Section[] = [];
  for (const token of new Marked().lexer(PAGES.get(page) ?? '')) {
    const heading = token.type === 'heading' ? (token as Tokens.Heading).text.replaceAll('`', '') : undefined;
    const [first, last] = [sections[0], sections.at(-1)];
    if (heading === undefined) {
      if (last) last.text += token.raw;
    } else if (!first) sections.push({ page, heading, title: heading, text: token.raw });
    else
      sections.push({
        page,
        anchor: anchorOf(heading),
        heading,
        title: `${first.title}: ${heading}`,
        text: token.raw,
      });
  }
  return sections;
}

let sections: Section[] | undefined;

/** Those with every word in their title, then those with every word in their text, in the order of the contents. */
export function searchManual(words: string[]): Section[] {
  sections ??= chapters().flatMap(({ pages }) => pages.flatMap(({ name }) => sectionsOf(name)));
  const having = (part: 'title' | 'text'): Section[] =>
    (sections ?? []).filter((section) => words.every((word) => section[part].toLowerCase().includes(word)));
  return [...new Set([...having('title'), ...having('text')])];
}
