import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

export interface Page {
  html: string;
  /** The content security policy that lets this page's own script and style run, and nothing else. */
  policy: string;
}

const hashOf = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

export function composePage(script: string, style: string): Page {
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    "img-src data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>foreman</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<div id="app"></div>
<noscript>The board needs JavaScript. In a terminal, run: foreman report</noscript>
<script>${script}</script>
</body>
</html>
`;
  return { html, policy };
}

/** The page as the build left it, beside this code. */
export function loadPage(): Page {
  const built = (name: string) => readFileSync(new URL(name, import.meta.url), "utf8");
  return composePage(built("page.js"), built("page.css"));
}
