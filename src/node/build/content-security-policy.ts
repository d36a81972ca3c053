import { resolve } from 'node:path';
import type { Plugin } from 'vite';
import { bundle } from './bundle-as-text.ts';

/** Puts the policy in a meta tag, since a static host sends no special headers. */
export function contentSecurityPolicy(): Plugin {
  return {
    name: 'content-security-policy',
    apply: 'build',
    async transformIndexHtml(html) {
      // A srcdoc frame inherits this policy, so it must allow what the sandbox needs.
      const frame = await bundle(resolve('src/sandbox/frame/bootstrap.ts'));
      const policy = [
        "default-src 'self'",
        `script-src 'self' 'sha256-${frame.hash}' 'wasm-unsafe-eval'`,
        "worker-src 'self' blob:",
        // The page makes requests for tools and to models. The sandbox's own policy still allows none.
        'connect-src *',
        "style-src 'self' 'unsafe-inline'",
        "img-src 'self' data:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'none'",
      ].join('; ');
      const tag = `<meta http-equiv="Content-Security-Policy" content="${policy}" />`;
      return html.replace('<title>', `${tag}\n    <title>`);
    },
  };
}
