import { VERSION } from "@certeq/task/internal";
import { type Content, Html, html, sentences } from "./html.ts";
import { STYLE } from "./style.ts";

export interface Section {
  heading: string;
  content: Content;
}

export interface Page {
  title: string;
  /** What was analysed, in a line. */
  subtitle: string;
  /** What comes before everything else, such as a verdict. */
  opening?: Content;
  sections: readonly (Section | false | undefined)[];
  /** Sentences fit for a paper, stating the model, priors and procedure. The page adds the version and the seed. */
  methods: readonly Content[];
  /** Checks of the computation, which come after the methods. */
  diagnostics?: readonly (Section | false | undefined)[];
  /** Leave out if nothing was random. */
  seed?: number;
}

const NO_NETWORK = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/** A table's button carries its file. A figure's file is the drawing itself. */
const SAVE_SCRIPT = `
addEventListener("click", ({ target }) => {
  const { file, text } = target.dataset ?? {};
  if (!file) return;
  const content = text ?? new XMLSerializer().serializeToString(target.closest("figure").querySelector("svg"));
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([content])), download: file }).click();
});`;

/** A whole report, as one file that needs no other. */
export function page({ title, subtitle, opening, sections, methods, diagnostics = [], seed }: Page): string {
  const credit = `Computed with certeq ${VERSION}${seed === undefined ? "" : `, seed ${seed}`}.`;
  const closing = { heading: "Methods", content: html`<p>${sentences([...methods, credit])}</p>` };
  const shown = [...sections, closing, ...diagnostics].filter((section) => typeof section === "object");
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${NO_NETWORK}">
<link rel="icon" href="data:,"><title>${title}</title><style>${new Html(STYLE)}</style></head>
<body><header><h1>${title}</h1><p>${subtitle}</p></header>
<main>${opening}
<nav>${shown.map(({ heading }, at) => html`<a href="#section-${at}">${heading}</a>`)}</nav>
${shown.map(({ heading, content }, at) => html`<section id="section-${at}"><h2>${heading}</h2>\n${content}</section>\n`)}</main>
<script>${new Html(SAVE_SCRIPT)}</script></body></html>
`.markup;
}
