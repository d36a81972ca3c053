<script lang="ts" module>
  /** By page, how far down it was left, so that someone who tries a step comes back to it. */
  const positions = new Map<string, number>();
</script>

<script lang="ts">
  import { mount, unmount } from 'svelte';
  import { manualHref } from '../../app/router.svelte.ts';
  import { getApp } from '../../ui/common/context.ts';
  import CopyTextButton from '../../ui/common/CopyTextButton.svelte';
  import EmptyState from '../../ui/common/EmptyState.svelte';
  import { chapters, CONTENTS, htmlOf } from './pages.ts';

  const { workbench } = getApp().workspace;
  const page = $derived(workbench.itemId ?? CONTENTS);
  const html = $derived(htmlOf(page));

  /** Shows the section that the URL names, or else where the page was left. */
  function followAnchor(article: HTMLElement): void {
    // What scrolls sideways must be in reach of the keyboard.
    for (const block of article.querySelectorAll<HTMLElement>('pre, table')) block.tabIndex = 0;
    const section = document.getElementById(`manual-${workbench.route.part ?? ''}`);
    if (section) section.scrollIntoView();
    else article.scrollTop = positions.get(page) ?? 0;
    (section ?? article.querySelector('h2'))?.focus({ preventScroll: true });
  }

  function addCopyButtons(article: HTMLElement): () => void {
    const buttons = Array.from(article.querySelectorAll('pre'), (block) => {
      const frame = Object.assign(document.createElement('div'), { className: 'example' });
      block.replaceWith(frame);
      frame.append(block);
      const props = { label: 'Copy', text: block.textContent.trimEnd(), class: 'small' };
      return mount(CopyTextButton, { target: frame, props });
    });
    return () => buttons.forEach((button) => void unmount(button));
  }
</script>

<div class="manual">
  <nav aria-label="Manual">
    {#each chapters() as { title, pages } (title)}
      <p class="hint">{title}</p>
      {#each pages as { name, title: label } (name)}
        <a href={manualHref(name)} aria-current={name === page && 'page'}>{label}</a>
      {/each}
    {/each}
  </nav>
  {#key page}
    {#if html}
      <article
        {@attach addCopyButtons}
        {@attach followAnchor}
        onscroll={({ currentTarget }) => positions.set(page, currentTarget.scrollTop)}
      >
        <a class="contents" href={manualHref()} hidden={page === CONTENTS}>All pages</a>
        <!-- eslint-disable-next-line svelte/no-at-html-tags -- The pages are part of the build. -->
        {@html html}
      </article>
    {:else}
      <EmptyState title="The manual has no such page"><a href={manualHref()}>See all pages</a></EmptyState>
    {/if}
  {/key}
</div>

<style>
  .manual {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / 14rem minmax(0, 1fr);
    min-height: 0;
  }

  nav {
    padding: 0 0.5rem 1rem;
    overflow: auto;
    border-right: 1px solid var(--line);
  }

  nav p {
    padding: 1rem 0.5rem 0.25rem;
    font-weight: 600;
  }

  nav a {
    display: block;
    padding: 0.25rem 0.5rem;
    border-radius: var(--radius);
    color: inherit;
    text-decoration: none;

    &:hover {
      background: var(--surface-hover);
    }

    &[aria-current='page'] {
      background: var(--accent-soft);
    }
  }

  article {
    padding: 1.5rem clamp(var(--gutter), 4vw, 3rem) 4rem;
    overflow: auto;
    font-size: 0.9375rem;
    line-height: 1.6;
    overflow-wrap: break-word;
  }

  article :global {
    > * {
      max-width: 46rem;
      margin-block: 0 0.875rem;
    }

    :is(h2, h3, h4) {
      outline: none;
      font-weight: 600;
      line-height: 1.3;
      scroll-margin-top: 1rem;
    }

    h2 {
      font-size: 1.5rem;
    }

    h3 {
      margin-top: 2rem;
      font-size: 1.125rem;
    }

    h4 {
      margin-top: 1.5rem;
    }

    :is(ul, ol) {
      padding-left: 1.5rem;
    }

    li + li,
    li > * + * {
      margin-top: 0.375rem;
    }

    :is(code, pre) {
      padding: 0.1rem 0.3rem;
      border-radius: var(--radius);
      background: var(--surface-hover);
    }

    pre {
      padding: 0.625rem 0.875rem;
      overflow-x: auto;
      white-space: pre;

      code {
        padding: 0;
      }
    }

    .example {
      position: relative;

      .button {
        position: absolute;
        top: 0.375rem;
        right: 0.375rem;
      }

      /* It would cover the end of a long line. A tap gives the block the focus. */
      &:not(:hover, :focus-within) .button {
        opacity: 0;
      }
    }

    table {
      display: block;
      overflow-x: auto;
      border-collapse: collapse;
      font-size: var(--text-size);
    }

    :is(th, td) {
      padding: 0.375rem 0.625rem;
      border: 1px solid var(--line);
      text-align: left;
      vertical-align: top;
    }

    img {
      width: 100%;
      aspect-ratio: 16 / 10;
      border: 1px solid var(--line);
      border-radius: var(--radius);
    }
  }

  .contents {
    display: none;
  }

  @media (width < 1100px) {
    .manual {
      grid-template-columns: minmax(0, 1fr);
    }

    nav {
      display: none;
    }

    .contents {
      display: block;
    }
  }
</style>
