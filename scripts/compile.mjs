// Compiles the package in the current folder into dist/, as it is published.
import { rmSync } from "node:fs";
import { tsc } from "./tsc.mjs";

rmSync("dist", { recursive: true, force: true });
tsc("--declaration", "--rootDir", "src", "--outDir", "dist");
