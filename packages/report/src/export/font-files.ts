// scripts/bundle.mjs copies each file that is resolved here, and points the bundle at its copy.
import { createRequire } from "node:module";

const { resolve } = createRequire(import.meta.url);

/** Arimo has the widths of Arial, which figures are laid out for, and Latin, Greek and Cyrillic letters. */
export const FONT_FILES = {
  regular: resolve("@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf"),
  bold: resolve("@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf"),
};
