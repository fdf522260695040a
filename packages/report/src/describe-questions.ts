// Sentences for a report's methods, on the questions that are not pairs.
import { type Choices, kindOf, type QuestionKind } from "@certeq/model/internal";

const LIKELIHOODS: Partial<Record<QuestionKind, string>> = {
  menu: "A pick from a menu of lotteries follows a multinomial logit in their values, scaled as for a pair, with any range of utility taken over the whole menu.",
  list: "In a price list, the probability of a switch point is the product of the rows' probabilities, over the sum of that product across all patterns with one switch or none.",
  valuation:
    "A stated certainty equivalent is normal about the model's, with a standard deviation of ξ times the lottery's range of prizes.",
};
const BOUNDS = "One that is known only by bounds has the probability of lying between them.";

/** False for a study of pairs. */
export function describeQuestions({
  questions,
  otherBound,
}: Pick<Choices, "questions" | "otherBound">): string | false {
  const kinds = new Set(questions.map(kindOf));
  const sentences = Object.entries(LIKELIHOODS).filter(([kind]) => kinds.has(kind as QuestionKind));
  return (
    sentences.length > 0 && [...sentences.map(([, sentence]) => sentence), ...(otherBound ? [BOUNDS] : [])].join(" ")
  );
}
