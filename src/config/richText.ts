// What rich text may hold. The server enforces it on saving, and the browser again on showing.

/** Besides `img`, which only a public field takes. */
export const PROSE_TAGS: readonly string[] =
  'p br hr h2 h3 h4 strong b em i u s code pre blockquote ul ol li a'.split(' ');

export const PROSE_ATTRIBUTES = {
  a: ['href', 'target', 'rel'],
  img: ['src', 'alt'],
  ol: ['start'],
};

export const LINK_SCHEMES = ['http', 'https', 'mailto', 'tel'];
