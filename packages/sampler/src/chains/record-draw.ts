import type { Expr } from "@certeq/numeric";
import { readPosition } from "../moves/population-targets.ts";
import { occasionVariables, populationVariables, type Reported, subjectVariables } from "../target/variables.ts";
import type { KernelContext } from "./kernel-context.ts";

/** The kernel that writes the present draw. */
export function recordDraw(context: KernelContext): void {
  const { k } = context;
  const { hierarchy } = context.layout;
  const values = (variables: Reported[]): Expr[] => variables.map(({ value }) => value);
  k.storeAll(context.at("populationDraw"), values(populationVariables(hierarchy, readPosition(context).decoded)));
  context.eachSubject((subject) => {
    k.storeAll(
      subject.subjectDraws,
      values(subjectVariables(hierarchy, context.theta(subject), context.membership(subject))),
    );
    context.eachOccasion(subject, (occasion) =>
      k.storeAll(occasion.occasionDraws, values(occasionVariables(hierarchy, context.theta(occasion)))),
    );
  });
}
