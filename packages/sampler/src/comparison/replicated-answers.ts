import {
  AnswerLaws,
  byOccasion,
  type Choices,
  isPair,
  type Posterior,
  rowsBySubject,
  subjectDraws,
} from "@certeq/model/internal";
import { Random, tabulate } from "@certeq/numeric";

/** Evenly spaced draws of each chain, at most `count` in all unless there are more chains than that. */
export function thinned(posterior: Posterior, count: number): Posterior {
  const { variables, chains, perChain, columns } = posterior.draws;
  const kept = Math.min(perChain, Math.max(1, Math.floor(count / chains)));
  const places = tabulate(chains * kept, (at) => Math.floor((at * perChain) / kept));
  const thin = (column: Float32Array): Float32Array => new Float32Array(places.map((place) => column[place]));
  return { ...posterior, draws: { variables, chains, perChain: kept, columns: columns.map(thin) } };
}

/** About `count` simulated studies, each from its own draw, with an answer for each row. */
export function replicateAnswers(
  fit: Posterior & { readonly seed: number },
  choices: Choices,
  count: number,
): (Uint8Array | Float32Array)[] {
  const posterior = thinned(fit, count);
  const { chains, perChain } = posterior.draws;
  const Answers = choices.questions.every(isPair) ? Uint8Array : Float32Array;
  const studies = tabulate(chains * perChain, () => new Answers(choices.question.length));
  const occasions = byOccasion(choices, fit.structure);
  const rows = rowsBySubject(occasions);
  const lists = rows.map((own) => [...new Set(own.map((row) => choices.question[row]))]);
  const laws = new AnswerLaws(fit.model, choices.questions, { lists, precision: "single" });
  const random = new Random(fit.seed, "replicated answers");
  for (const [o, own] of rows.entries()) {
    const forecast = laws.over(subjectDraws(posterior, occasions.subjects[o]), o);
    // The rows are in the order of their questions.
    let asked = 0;
    for (const row of own) {
      if (lists[o][asked] !== choices.question[row]) asked++;
      for (let draw = 0; draw < studies.length; draw++)
        studies[draw][row] = forecast.answer(asked, draw, random.uniform());
    }
  }
  return studies;
}
