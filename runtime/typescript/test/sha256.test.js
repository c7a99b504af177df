import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { digest } from "../dist/esm/json.js";

test("SHA-256 is Node's, around every boundary of a block or a buffer", () => {
  for (const letter of ["a", "é", "열", "😀"]) {
    for (let count = 1500; count >= 0; count--) {
      const text = letter.repeat(count);
      assert.equal(digest(text), createHash("sha256").update(`"${text}"`).digest("hex"));
    }
  }
});
