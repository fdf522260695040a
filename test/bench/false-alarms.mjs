// How often the verdict rejects answers that the model itself made, and how often it passes answers that are spoiled:
//   npm run build && node test/bench/false-alarms.mjs [STUDIES]
import { choicesFrom, fit, mle, simulate } from "../../dist/library.mjs";

const example = (name) => new URL(`../../examples/${name}`, import.meta.url).pathname;
const PRESETS = ["standard", "cpt", "standard", "ght", "cpt", "bland"];
const SUBJECTS = [8, 12, 20, 30];
const CHOICES = [10, 20, 20, 40, 40];
const SAMPLING = { chains: 4, warmup: 100, draws: 100, ess: 50 };

/** A fixed order that looks random. */
const scrambled = (items, salt) =>
  items
    .map((item, k) => [Math.sin(1000 * salt + 77.7 * k * k), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);

const studies = Number(process.argv[2] ?? 100);
const counts = {};
for (let seed = 1; seed <= studies; seed++) {
  const [preset, subjects, count] = [PRESETS, SUBJECTS, CHOICES].map((values) => values[seed % values.length]);
  const battery = example(preset === "cpt" ? "mixed-battery.csv" : "battery.csv");
  const pool = (await simulate(battery, { preset, subjects: 1 })).choices.questions;
  const asked = scrambled(pool, seed).slice(0, count);
  const { choices } = await simulate(asked, { preset, subjects, seed });
  const joined = scrambled(asked, -seed);
  const rows = Array.from(choices.answer, (choseLeft, row) => ({
    sid: choices.subjects[choices.subject[row]],
    ...joined[row % count],
    choseLeft,
  }));
  const settings = { preset, seed, allowDominated: true };
  for (const [answers, data] of [
    ["as simulated", choices],
    ...(seed % 4 === 1 ? [["wrongly joined", choicesFrom(rows)]] : []),
  ]) {
    const results = {
      fit: await fit(data, { ...settings, ...SAMPLING }),
      mle: await mle(data, { ...settings, bootstrap: 0, starts: 8 }),
    };
    for (const [estimator, { verdict, checks }] of Object.entries(results)) {
      const name = `${estimator}, ${answers}`;
      counts[name] ??= { studies: 0, "exit 4": 0, "too small to tell": 0, "with a part held": 0 };
      const own = counts[name];
      own["too small to tell"] += Number(checks.prediction.isInconclusive);
      own.studies++;
      own["exit 4"] += Number(verdict === "unsupported");
      own["with a part held"] += Number(checks.held.length > 0);
    }
  }
}
console.table(counts);
process.exitCode = counts["fit, as simulated"]["exit 4"] <= 0.02 * studies ? 0 : 1;
