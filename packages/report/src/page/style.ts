import { tabulate } from "@certeq/numeric";

/** Room after a number, in halves of a digit, which lines up a column's decimal points. */
const ROOM = tabulate(20, (at) => `.p${at + 1} { padding-right: calc(0.5rem + ${(at + 1) / 2}ch); }`);

export const STYLE = `
html { color: #222; background: #fff; font: 16px/1.5 Charter, Georgia, serif; }
body { max-width: 900px; margin: 0 auto; padding: 2rem 1rem 4rem; overflow-wrap: anywhere; }
h1, h2, nav, table, figcaption, summary, button, .notice { font-family: Helvetica, Arial, sans-serif; }
h1 { font-size: 1.7rem; margin: 0; }
h2 { font-size: 1.2rem; margin: 2.5rem 0 0.5rem; padding-bottom: 0.2rem; border-bottom: 1px solid #ccc; }
header p { margin: 0.3rem 0; color: #555; }
nav { font-size: 0.85rem; display: flex; flex-wrap: wrap; gap: 0 1.2rem; }
a, summary { color: #0072b2; }
summary { cursor: pointer; margin: 0.8rem 0; }
.finding { font-size: 1.25rem; line-height: 1.4; margin: 1.4rem 0; }
sup { line-height: 0; }
.notice { padding: 0.7rem 1rem; border-left: 5px solid #009e73; background: #edf8f4; font-size: 0.95rem; }
.notice.warning { border-color: #d55e00; background: #fdf1e8; }
main { counter-reset: plot table; }
figure { margin: 1.5rem 0; break-inside: avoid; }
figure > svg { display: block; width: 100%; height: auto; }
figcaption { font-size: 0.85rem; color: #444; margin: 0.4rem 0; }
figcaption::before { font-weight: bold; }
.plot figcaption::before { counter-increment: plot; content: "Figure " counter(plot) ". "; }
.table figcaption::before { counter-increment: table; content: "Table " counter(table) ". "; }
.table > div { max-height: 32rem; overflow: auto; border-block: 2px solid #222; }
table { width: 100%; border-collapse: collapse; font-size: 0.85rem; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
th, td { padding: 0.2rem 0.5rem; text-align: right; }
th { position: sticky; top: 0; background: #fff; box-shadow: 0 1px #222; vertical-align: bottom; }
${ROOM.join(" ")}
.text { text-align: left; }
:is(th, td):not(.text) + .text { padding-left: 1.5rem; }
tbody tr:nth-child(even) { background: #f6f6f6; }
button { font-size: 0.75rem; color: #0072b2; background: none; border: 1px solid #bbb; border-radius: 3px; cursor: pointer; }
@media print { nav, button { display: none; } .table > div { max-height: none; } }
`;
