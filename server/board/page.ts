import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { BoardView } from "../model/night.ts";

export interface Page {
  html: string;
  /** The content security policy that lets this page's own script and style run, and nothing else. */
  policy: string;
}

const hashOf = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** With a `snapshot`, the page holds its own data and policy, and connects to nothing. */
export function composePage(script: string, style: string, snapshot?: BoardView): Page {
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    "img-src data:",
    `connect-src ${snapshot ? "'none'" : "'self'"}`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  // No "<" in the data can end its element.
  const data = snapshot && JSON.stringify(snapshot).replaceAll("<", "\\u003c");
  const own = data
    ? `<meta http-equiv="Content-Security-Policy" content="${policy}">\n<script type="application/json" id="snapshot">${data}</script>\n`
    : "";
  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${own}<title>foreman</title>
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
export function loadPage(snapshot?: BoardView): Page {
  const built = (name: string) => readFileSync(new URL(name, import.meta.url), "utf8");
  return composePage(built("page.js"), built("page.css"), snapshot);
}
