# Hyperbolic absolute risk aversion: constant relative risk aversion in the prize plus some background wealth.
name: hara
utility: (x + wealth)^(1 - r) / (1 - r)
parameters:
  r: { range: any, typical: 0.5, neutral: 0, meaning: curvature }
  wealth:
    range: positive
    typical: 5
    meaning: background wealth
    mean: { normal: [1.6, 0.5] } # on the working scale, which here is the logarithm
    sd: { half-normal: 0.3 }
