# Where subjects come from, for --prior in design, evaluate and simulate.
# Values are on the working scale: r as it is, the others as logarithms. What is left out keeps its default.
mean: { r: 0.6, eta: 0, phi: -0.3, mu: -2.5 }
sd: { r: 0.25, eta: 0.3, phi: 0.3, mu: 0.4 }
cor: { "r,eta": -0.3 }
