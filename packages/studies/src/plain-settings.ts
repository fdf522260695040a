import type { Decisions } from "@certeq/welfare/internal";

/** The settings as plain data, by which a journal knows a refit. Decisions hold a Map, which is none. */
export const plainSettings = <Settings extends { readonly decisions?: Decisions }>(settings: Settings): object => ({
  ...settings,
  decisions: settings.decisions && { ...settings.decisions, bySubject: [...settings.decisions.bySubject] },
});
