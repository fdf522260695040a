import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages,apps}/*/test/**/*.test.ts", "test/**/*.test.ts"],
    exclude: ["**/node_modules/**", "test/browser/**"],
    // These only catch hangs: no test measures time.
    testTimeout: 180_000,
    hookTimeout: 300_000,
  },
});
