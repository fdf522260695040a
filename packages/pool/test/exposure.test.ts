import { expect, it } from "vitest";
import { isLoopback, parseUrls } from "../src/nats/address.ts";
import { exposure } from "../src/nats/exposure.ts";

it("knows loopback by its addresses and its one name", () => {
  const local = ["localhost", "127.0.0.1", "127.8.9.10", "::1", "::ffff:7f00:1"];
  const others = ["lab", "localhost.example", "127.0.0.1.example", "128.0.0.1", "0.0.0.0", "::", "::ffff:a00:1", ""];
  expect([...local, ...others].filter(isLoopback)).toEqual(local);
});

const [login, tls] = [{ auth_required: true }, { tls_required: true }];

it.each([
  ["127.0.0.1", { host: "127.0.0.1" }, undefined],
  ["127.0.0.1", { host: "0.0.0.0", ...login }, undefined],
  ["127.0.0.1", { host: "0.0.0.0" }, "no login"],
  ["lab", { host: "127.0.0.1", ...tls }, "no login"],
  ["lab", login, "does not encrypt"],
  ["lab", { tls_available: true, tls_verify: true }, "no login"],
  ["lab", { ...tls, tls_verify: true }, undefined],
  ["lab", { ...tls, ...login }, undefined],
])("judges a server at %s that says %o", (host, info, fault) => {
  expect(exposure("server", host, info)?.message).toEqual(fault && expect.stringContaining(fault));
});

it("splits URLs at commas, but not at those of a password", () => {
  expect(parseUrls("tls://ann:a,b%23@one, tls://[::1]:5,three")).toMatchObject([
    { host: "one", port: 4222, user: "ann", password: "a,b#" },
    { host: "::1", port: 5, encrypted: true },
    { host: "three", encrypted: false },
  ]);
});

it.each(["p#ss", "12#34"])("says how to write the password %s in a URL, rather than cut it", (password) => {
  expect(() => parseUrls(`tls://ann:${password}@lab`)).toThrow(/write # as %23/);
});
