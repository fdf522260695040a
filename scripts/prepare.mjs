// npm runs this before it packs the command or installs it from git. So does pnpm's own install, which needs no bundle.
if (!process.env.npm_config_user_agent?.startsWith("pnpm")) {
  // A global install hands its settings down, and the workspace must not be installed globally too.
  for (const name of Object.keys(process.env)) {
    if (/^npm_config_(global|location|dry_run|omit|json)$/i.test(name)) delete process.env[name];
  }
  await import("./setup.mjs");
  await import("./bundle.mjs");
  await import("./declarations.mjs");
}
