import fc from "fast-check";
import { expect, it } from "vitest";
import { decode, encode, hash, join, split } from "../src/codec.ts";
import { decodeInput, encodeInput, holding, keyOf } from "../src/inputs.ts";

const roundTrip = (value: unknown) => decode(split(join(encode(value))));
const text = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("~", "~u", "~nNaN", "~aFloat64Array 1", "\ud800"));
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(fc.double(), text, fc.boolean(), fc.constantFrom(null, undefined, -0)),
    fc.oneof(fc.float32Array(), fc.float64Array(), fc.int32Array(), fc.uint8Array(), fc.bigInt64Array()),
    fc.array(tie("data"), { maxLength: 4 }),
    fc.dictionary(text, tie("data"), { maxKeys: 4, noNullPrototype: true }),
  ),
}));

it("gives back any task data exactly, and then encodes it to the same hash", () => {
  const survives = fc.property(data, (value) => {
    expect(roundTrip(value)).toStrictEqual(value);
    expect(keyOf("task", roundTrip(value))).toBe(keyOf("task", value));
    expect(decodeInput(encodeInput(value))).toStrictEqual(value);
  });
  fc.assert(survives, { seed: 1, numRuns: 400 });
});

it("sends only the part of a buffer that a view covers", () => {
  const view = Float64Array.from({ length: 1000 }, (_, i) => i).subarray(10, 12);
  expect(encode(view)[1]).toHaveLength(16);
  expect(roundTrip(view)).toEqual(Float64Array.of(10, 11));
});

it("keeps a key named __proto__ as data", () => {
  const decoded = roundTrip(JSON.parse('{"__proto__": {"admin": true}}'));
  expect(Object.keys(decoded)).toEqual(["__proto__"]);
  expect(decoded.admin).toBeUndefined();
});

it.each([new Map(), () => 1, new Date(0), 1n])("refuses %s, which would arrive as something else", (value) => {
  expect(() => encode({ value })).toThrow(/plain data/);
});

it("notices bytes that are cut short", () => {
  expect(() => split(join(encode(Float32Array.of(1, 2))).subarray(0, -1))).toThrow(/damaged/);
});

it("hashes the same bytes differently when they are divided differently", () => {
  expect(hash([Uint8Array.of(1), Uint8Array.of(2, 3)])).not.toBe(hash([Uint8Array.of(1, 2), Uint8Array.of(3)]));
});

it.each([4, 4000])(
  "encodes a shared field of %i numbers once, and sees a change made between calls",
  async (length) => {
    const data = new Float64Array(length);
    const look = (input) => holding(input, async () => ({ parts: encodeInput(input), key: keyOf("task", input) }));
    const [first, second] = await Promise.all([look({ data, index: 1 }), look({ data, index: 2 })]);
    expect(second.parts[2]).toBe(first.parts[2]);
    expect(second.key).not.toBe(first.key);
    expect((await look({ data, index: 1 })).key).toBe(first.key);
    data[length - 1] = 1;
    expect((await look({ data, index: 1 })).key).not.toBe(first.key);
  },
);
