packages:
  - packages/*
  - apps/*
  - test

catalog:
  piscina: ~5.4.0
  yaml: ^2.8.0
  zod: ^4.6.7

ignoredBuiltDependencies:
  - esbuild
