# A study for simulate: women and men each answer the battery on a placebo and on a drug.
# Values are on the working scale. What is left out keeps its default.
mean: { r: 0.5 }
groups:
  female: [0, 1]
occasions:
  arm: [placebo, drug]
effects:
  female: { r: 0.15 }
  arm=drug: { r: -0.2, mu: 0.3 }
  female:arm=drug: { r: 0.1 }
sd_within: { r: 0.1, mu: 0.15 }
