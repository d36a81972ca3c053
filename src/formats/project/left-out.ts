// What is never read of an imported folder or zip. Each takes a path from its root.

/** It also matches such a folder itself, by its path with a final slash. */
export const OF_OTHER_PROGRAMS =
  /(^|\/)(__MACOSX|__pycache__|node_modules|site-packages|\.git|\.?venv)\/|(^|\/)\._/;

export const NEVER_READ =
  /(^|\/)(\.env(\.(?!example$|sample$)[^/]*)?|\.DS_Store|Thumbs\.db|\.github\/.*|\.git(ignore|attributes))$/;
