import type { Beside, MlBesideBayes, MleResult } from "@certeq/mle/internal";
import { parametersOf } from "@certeq/model/internal";
import { curvePanels } from "../curves.ts";
import { countOf, formatPercent } from "../format.ts";
import {
  agreementPanel,
  COLOUR,
  countAxis,
  figure,
  type Html,
  histogram,
  paragraph,
  type Section,
  table,
} from "../page/index.ts";
import { insideTable } from "./findings.ts";

const CURVE_DRAWS = 400;

/** ML as a line over the posterior's band. */
function curvesFigure({ model, choices }: MleResult, { estimate, draws }: Beside, who: string, name: string): Html {
  const stride = Math.ceil(draws[0].length / CURVE_DRAWS);
  const thinned = draws.map((column) => column.filter((_, n) => n % stride === 0));
  const point = Object.values(estimate.parameters).map(({ value }) => [value]);
  return figure({
    name,
    caption: `${who}${estimate.status === "converged" ? "" : ` (ML status: ${estimate.status})`}. Dashed lines are risk neutrality.`,
    panels: curvePanels(model, choices.questions, [{ columns: thinned }, { columns: point, colour: COLOUR.vermilion }]),
    height: 250,
    legend: [
      { label: "Maximum likelihood", colour: COLOUR.vermilion },
      { label: "Posterior median, and 90% band", colour: COLOUR.blue, mark: "area" },
    ],
  });
}

/** The subjects asked for; or the one on whom the methods agree least, and a typical one. */
function shownSubjects({ subjects }: MlBesideBayes, show: readonly string[]): [Beside, string][] {
  if (show.length > 0) return subjects.filter(({ estimate }) => show.includes(estimate.sid)).map((own) => [own, ""]);
  const agreement = ({ inside }: Beside): number => inside?.at(-1) ?? 0;
  const ranked = subjects.filter(({ inside }) => inside).sort((a, b) => agreement(a) - agreement(b));
  const picks: [Beside, string][] = [
    [ranked[0], ", on whom the methods agree least"],
    [ranked[ranked.length >> 1], ", a typical one"],
  ];
  return picks.slice(0, ranked.length);
}

function subjectFigures(result: MleResult, { groups, subjects }: MlBesideBayes): Html[] {
  const converged = subjects.filter(({ inside }) => inside);
  if (converged.length === 0) return [];
  const who = `the ${countOf(converged.length, "subject")} whose ML estimate converged`;
  return [
    figure({
      name: "ml-against-bayes",
      caption: `ML estimates against posterior modes, for ${who}. The methods agree on the dashed line.`,
      panels: parametersOf(result.model).map(({ name, transform }, k) =>
        agreementPanel({
          title: name,
          x: "Posterior mode",
          y: "Maximum likelihood",
          log: transform === "log",
          points: converged.map(({ estimate, modes }) => [modes[k], estimate.parameters[name].value]),
        }),
      ),
    }),
    figure({
      name: "posterior-inside-ml",
      caption: `The share of each subject's posterior inside their ${formatPercent(result.level)} ML intervals, singly and jointly, for ${who}.`,
      panels: groups.map((title, g) => ({
        title,
        x: { label: "Share inside", domain: [0, 1] },
        y: countAxis("Subjects"),
        marks: [
          histogram(
            converged.map(({ inside }) => inside?.[g] ?? Number.NaN),
            [0, 1],
          ),
        ],
      })),
    }),
  ];
}

export function besideBayesSection(result: MleResult, beside: MlBesideBayes, show: readonly string[]): Section {
  return {
    heading: "Beside Bayes",
    content: [
      paragraph(
        "The pooled estimate treats everyone as one subject. The posterior's representative agent is the subject at the population's mean. They need not agree: pooling turns differences between subjects into noise.",
      ),
      curvesFigure(result, beside.representative, "The representative agent", "representative-agent"),
      table({
        name: "posterior-inside-ml",
        caption: `Share of the posterior inside the ${formatPercent(result.level)} ML intervals. "weighting" and "preferences" (all but noise and tremble) are joint.`,
        ...insideTable(beside),
      }),
      subjectFigures(result, beside),
      shownSubjects(beside, show).map(([own, why], at) =>
        curvesFigure(result, own, `Subject ${own.estimate.sid}${why}`, `subject-curves-${at + 1}`),
      ),
    ],
  };
}
