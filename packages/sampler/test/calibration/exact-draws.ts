// The truth behind simulated choices is an exact draw from their posterior. This starts chains there.
import { exactly, parametersOf, toWorking } from "@certeq/model/internal";
import { linear, Random, tabulate } from "@certeq/numeric/internal";
import { LANES, MemoryLayout } from "../../src/chains/memory.ts";
import { setUp } from "../../src/fit/set-up.ts";
import { MODE_PARTS, packPart, partSize } from "../../src/moves/independence-proposal.ts";
import { covarianceCoordinates, flatten, meanCoordinate, sdCoordinate } from "../../src/target/coordinates.ts";
import { startChains } from "../../src/warm-up/start.ts";
import { warmUp, warmUpWindows } from "../../src/warm-up/windows.ts";
import { battery, drawPopulation, drawStudy } from "../simulated.ts";

const inEveryLane = (values) => Float32Array.from(values.flatMap((value) => Array(LANES).fill(value)));

function positionOf({ hierarchy, roles }, { components, shared, neutralShare, sdWithin, effects }) {
  const { units, spreads } = hierarchy;
  return flatten({
    components: components.map(({ mean, sd, cor }) => ({
      mean: roles.varying.map((k, i) => meanCoordinate(hierarchy, k, mean[i])),
      ...covarianceCoordinates(
        hierarchy,
        cor.map((row, i) => row.map((entry, j) => entry * sd[i] * sd[j])),
      ),
    })),
    componentOdds: components.slice(1).map(({ share }) => Math.log(share / components[0].share)),
    typeOdds: hierarchy.types ? [Math.log(neutralShare / (1 - neutralShare))] : [],
    sdWithin: sdWithin.map((sd, i) => sdCoordinate(sd, units[roles.varying[i]])),
    effects: roles.varying.map((k, i) => effects[i].map((effect, term) => (effect * spreads[term]) / units[k])),
    shared: roles.shared.map((k) => meanCoordinate(hierarchy, k, shared[roles.all[k].name])),
  });
}

/** Tuning that cannot depend on any tested draw, since it comes from another study. Every part of every move is in use. */
function tuningFrom(problem, strength, random) {
  const chains = startChains(problem, random);
  // What is learnt of that study's subjects would mislead in others, so proposals stay as they began and surrogates are weak.
  const { proposals } = chains.state();
  for (const window of warmUpWindows(150)) warmUp(chains, window);
  const { steps, tunings } = chains.state();
  const surrogates = chains.state().surrogates.map((value) => strength * value);
  const { roles, hierarchy, proposalSize } = chains.layout;
  const mode = () =>
    packPart({
      share: 0.2,
      centre: roles.varying.map((k) => hierarchy.centres[k] + 0.5 * hierarchy.units[k] * random.normal()),
      whitening: linear.diagonal(roles.varying.map((k) => 2 / hierarchy.units[k])),
    });
  for (let end = proposalSize; end <= proposals.length; end += proposalSize)
    proposals.set(tabulate(MODE_PARTS, mode).flat(), end - MODE_PARTS * partSize(roles.varying.length));
  const partiallyNonCentred = { ...tunings.partiallyNonCentred, stepSize: 0.3, frequency: 0.5 };
  // Three quarters of a period. After half of one, z would be near -z, and most errors would not show.
  const joint = { ...partiallyNonCentred, duration: 1.5 * Math.PI };
  return { surrogates, proposals, steps: steps.fill(8), tunings: { ...tunings, partiallyNonCentred, joint } };
}

/** For each of `count` simulated studies: the sampler's problem, and a state with every lane at the truth. */
export function exactDraws(name, settings, { count, subjects, questions, strength = 0.1 }) {
  const pairs = battery(questions, { losses: settings.model.preset === "cpt" });
  const parameters = parametersOf(settings.model);
  const [pilot, ...studies] = tabulate(count + 1, (index) => {
    const random = new Random(index, name);
    const population = drawPopulation(settings, pairs, random);
    const study = drawStudy(settings, population, pairs, subjects, random);
    return {
      population,
      people: [...study.subjects, ...(settings.within ? study.answering : [])],
      ...setUp(study.choices, { ...settings, ...exactly(settings.model) }, settings.components ?? 1),
    };
  });
  const layout = new MemoryLayout(pilot.problem.hierarchy);
  const tuning = tuningFrom(pilot.problem, strength, new Random(0, name, "pilot"));
  const slotsOf = ({ natural, component, isNeutral }) => [
    ...layout.roles.varying.map((k) => toWorking(parameters[k], natural[k])),
    0, // The log-likelihood, which the chains compute.
    component,
    Number(isNeutral),
  ];
  return studies.map(({ population, people, problem }) => ({
    problem,
    state: {
      ...tuning,
      position: inEveryLane(positionOf(layout, population)),
      state: inEveryLane(people.flatMap(slotsOf)),
    },
  }));
}
