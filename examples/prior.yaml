# Priors on the population, for --prior in fit. They are on the working scale; what is left out keeps its default.
mean:
  r: { normal: [0.5, 0.3] }
sd:
  r: { half-normal: 0.3 }
  mu: { half-cauchy: 0.5 }
cor: { lkj: 4 }
