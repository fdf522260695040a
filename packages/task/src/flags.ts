// Libraries name a setting in backticks, as `priorWeight` or `preset: "cpt"`. Users of the command know it by its flag.

const OTHER_NAMES: Readonly<Record<string, string>> = {
  fixed: "fix",
  pooledOnly: "pooled",
  seconds: "time",
  shared: "share",
};

export function flagOf(setting: string): string {
  const name = Object.hasOwn(OTHER_NAMES, setting) ? OTHER_NAMES[setting] : setting;
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** Rewrites each setting in a message as it is typed at the command line. */
export function withFlags(message: string, isSetting: (name: string) => boolean = () => true): string {
  return message.replace(/`([a-z]\w*)(?:: ([^`\n]+))?`/g, (whole, name: string, value: string = "true") => {
    if (!isSetting(name)) return whole;
    if (value === "false") return flagOf(name).replace("--", "--no-");
    if (value === "true") return flagOf(name);
    return `${flagOf(name)} ${value.replace(/[[\]{}" ]/g, "").replaceAll(":", "=")}`;
  });
}
