// What reports are built from. Each report is a function from an engine's result to `page(...)`.
export { collapsed, notice, paragraph } from "./blocks.ts";
export { COLOUR, seriesColour } from "./colours.ts";
export { figure, type LegendEntry, type Panel } from "./figure.ts";
export { type Content, type Html, html } from "./html.ts";
export { band, countAxis, histogram, type Interval, lines, REFERENCE_LINE, rankedIntervals } from "./marks.ts";
export { page, type Section } from "./page.ts";
export { agreementPanel } from "./scatter.ts";
export { table } from "./table.ts";
