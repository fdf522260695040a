import { type Content, type Html, html } from "./html.ts";

export function paragraph(...content: Content[]): Html {
  return html`<p>${content}</p>`;
}

/** What the analysis found, in a sentence or two. */
export function lead(...content: Content[]): Html {
  return html`<p class="finding">${content}</p>`;
}

/** Something that the reader must not miss. The headline says in words what the colour says. */
export function notice(tone: "good" | "warning", headline: string, ...details: Content[]): Html {
  return html`<p class="notice ${tone}"><strong>${headline}</strong> ${details}</p>`;
}

/** Closed until the reader opens it. */
export function collapsed(label: string, ...content: Content[]): Html {
  return html`<details><summary>${label}</summary>${content}</details>`;
}
