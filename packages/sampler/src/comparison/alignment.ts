// A subject's equal answers are one observation, unless a fit has them on different occasions. Fits may differ in that.
import { type Choices, rowsBySubject } from "@certeq/model/internal";
import type { Observation } from "./observations.ts";

/** Some choices with their observations, by subject or by occasion. */
export interface Observed {
  readonly choices: Choices;
  readonly observations: readonly Observation[];
}

/** For each answer, in the order of the subjects' observations: its position among those of the occasions. */
export function placesAmong(ofSubjects: Observed, ofOccasions: Observed): Int32Array {
  const rows = rowsBySubject(ofOccasions.choices).flat();
  const ofRow = new Int32Array(rows.length);
  let next = 0;
  for (const [place, { count }] of ofOccasions.observations.entries()) {
    for (let n = 0; n < count; n++) ofRow[rows[next++]] = place;
  }
  const places = Int32Array.from(rowsBySubject(ofSubjects.choices).flat(), (row) => ofRow[row]);
  // Equal answers come in the order of the file, which must not matter.
  let start = 0;
  for (const { count } of ofSubjects.observations) {
    if (count > 1) places.subarray(start, start + count).sort();
    start += count;
  }
  return places;
}

/** The subjects' observations, split wherever some fit's places differ, and the first answer of each part. */
export function commonObservations(
  ofSubjects: readonly Observation[],
  placesByFit: readonly Int32Array[],
): { observations: Observation[]; firsts: number[] } {
  const observations: Observation[] = [];
  const firsts: number[] = [];
  let answer = 0;
  for (const observation of ofSubjects) {
    for (let n = 0; n < observation.count; n++, answer++) {
      if (n === 0 || placesByFit.some((places) => places[answer] !== places[answer - 1])) {
        observations.push({ ...observation, count: 0 });
        firsts.push(answer);
      }
      observations[observations.length - 1].count++;
    }
  }
  return { observations, firsts };
}
