// Writes the script and the styles of the playtest page, which the Python package ships. With --check, it
// fails if they are stale. Either way it fails if the runtime by itself has grown too large.
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const FOLDER = "../../compiler/playproof/detective/page";
const MAX_GZIPPED_BYTES = 40_000;
const MADE = "Made by `npm run bundle` in runtime/typescript.";

function bundled(entry, format) {
  return buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format,
    platform: "browser",
    target: "es2022",
    banner: { js: `/*! ${MADE} */`, css: `/*! ${MADE} */` },
    write: false,
  }).outputFiles[0].text;
}

const size = gzipSync(bundled("src/index.ts", "esm")).length;
console.log(`The runtime has ${size} bytes gzipped.`);
if (size >= MAX_GZIPPED_BYTES) {
  console.error(`It must have fewer than ${MAX_GZIPPED_BYTES}.`);
  process.exit(1);
}

for (const [file, text] of [
  [`${FOLDER}/page.min.js`, bundled("page/main.ts", "iife")],
  [`${FOLDER}/page.min.css`, bundled("page/styles/main.css")],
]) {
  if (!process.argv.includes("--check")) {
    writeFileSync(file, text);
  } else if (readFileSync(file, "utf8").replaceAll("\r\n", "\n") !== text) {
    console.error(`${file} is stale: run \`npm run bundle\` in runtime/typescript.`);
    process.exit(1);
  }
}
