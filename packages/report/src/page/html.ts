/** Markup that is safe to put in a page. Plain strings never are: `html` escapes them. */
export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

/** `false` and `undefined` leave nothing, which suits `condition && block`. */
export type Content = Html | string | number | false | undefined | readonly Content[];

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function render(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (content === false || content === undefined) return "";
  if (typeof content === "object") return content.map(render).join("");
  return String(content).replace(/[&<>"]/g, (character) => ENTITIES[character]);
}

/** Escapes every value put into the template. Attribute values must stand in double quotes. */
export function html(template: TemplateStringsArray, ...values: Content[]): Html {
  let markup = template[0];
  for (let at = 0; at < values.length; at++) markup += render(values[at]) + template[at + 1];
  return new Html(markup);
}

/** Those that are there, with a space between each two. */
export const sentences = (parts: readonly Content[]): Content =>
  parts.filter(Boolean).map((part, at) => (at > 0 ? [" ", part] : part));
