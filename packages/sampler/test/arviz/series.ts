// Made-up draws for which pin.py records ArviZ's answers. They use no generator of ours, so the pins cannot drift.

function uniforms(seed: number) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

function autoregression(chains: number, length: number, memory: number, shape = (x: number, _chain: number) => x) {
  const uniform = uniforms(20240 + length);
  let x = 0;
  const column = Float32Array.from({ length: chains * length }, (_, i) => {
    x = memory * x + uniform() + uniform() + uniform() - 1.5;
    return shape(x, Math.floor(i / length));
  });
  return { chains, column };
}

export const series = {
  independent: autoregression(8, 1000, 0),
  correlated: autoregression(4, 500, 0.7),
  "very slow": autoregression(4, 2000, 0.995),
  antithetic: autoregression(4, 400, -0.6),
  "odd length": autoregression(3, 333, 0.5),
  short: autoregression(2, 9, 0.2),
  "long-tailed": autoregression(4, 600, 0.4, (x) => Math.exp(4 * x)),
  "one chain shifted": autoregression(4, 500, 0.2, (x, chain) => x + (chain === 0 ? 0.5 : 0)),
  "one chain wider": autoregression(4, 500, 0.2, (x, chain) => x * (chain === 0 ? 3 : 1)),
  "one chain stuck": autoregression(4, 500, 0.2, (x, chain) => (chain === 0 ? 0 : x)),
  "many ties": autoregression(4, 500, 0.5, (x) => Math.round(3 * x)),
  "zero or one": autoregression(4, 500, 0.6, (x) => Number(x > 0.3)),
  "rarely one": autoregression(4, 500, 0.6, (x) => Number(x > 1.3)),
};

/** Log-likelihoods of one observation, from harmless to ruled by a few draws. */
export const logLikelihoods = [0.3, 1, 2.5, 5].map(
  (spread, at) =>
    autoregression(3, 333 * (at + 1), 0, (x) => -Math.log1p(Math.exp(spread * x * (1 + Math.abs(x))))).column,
);
