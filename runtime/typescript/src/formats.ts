/** The envelope of what users store. Version 2 only adds fields, so version 1 needs no migration. */

import { Refused } from "./errors.js";
import { checkDepth, isObject, isWhole, type JsonObject } from "./json.js";

const NEWEST_VERSION = 2;

export function open(format: string, document: unknown, what: string): JsonObject {
  checkDepth(document, what);
  if (!isObject(document) || document.format !== format) {
    throw new Refused("malformed", `${what} lacks "format": "${format}"`);
  }
  const { version } = document;
  if (!isWhole(version) || version < 1) {
    throw new Refused("malformed", `${what} needs a whole "version" of 1 or more`);
  }
  if (version > NEWEST_VERSION) {
    throw new Refused(
      "newer_format",
      `${what} has format version ${version}, and this Playproof reads up to ${NEWEST_VERSION}: upgrade Playproof`,
    );
  }
  return document;
}
