// Writes dist/esm and dist/cjs, each with its own declarations.
import { execSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";

rmSync("dist", { recursive: true, force: true });
execSync("tsc --noEmit false --outDir dist/esm", { stdio: "inherit" });
execSync("tsc --noEmit false --outDir dist/cjs --module CommonJS --moduleResolution Node10 --noCheck", {
  stdio: "inherit",
});
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');
