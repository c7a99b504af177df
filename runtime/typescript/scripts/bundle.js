// Writes the browser bundle that the Python package ships. With --check, it fails if that file is stale.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const BUNDLE = "../../compiler/playproof/detective/page/runtime.min.js";
const MAX_GZIPPED_BYTES = 40_000;

const license = readFileSync("node_modules/@noble/hashes/LICENSE", "utf8").trim();
const [{ text }] = buildSync({
  entryPoints: ["src/index.ts"],
  bundle: true,
  minify: true,
  format: "iife",
  globalName: "Playproof",
  platform: "browser",
  target: "es2022",
  legalComments: "none",
  banner: {
    js: `/*! Made by \`npm run bundle\` in runtime/typescript. It includes @noble/hashes:\n\n${license}\n*/`,
  },
  write: false,
}).outputFiles;

const size = gzipSync(text).length;
console.log(`The bundle has ${size} bytes gzipped.`);
if (size >= MAX_GZIPPED_BYTES) {
  console.error(`It must have fewer than ${MAX_GZIPPED_BYTES}.`);
  process.exit(1);
}
if (!process.argv.includes("--check")) {
  mkdirSync(dirname(BUNDLE), { recursive: true });
  writeFileSync(BUNDLE, text);
} else if (readFileSync(BUNDLE, "utf8").replaceAll("\r\n", "\n") !== text) {
  console.error(`${BUNDLE} is stale: run \`npm run bundle\` in runtime/typescript.`);
  process.exit(1);
}
