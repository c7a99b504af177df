/** Checks JSON against a declared shape, and copies it. A field at its `since` default is left out. */

import { Refused } from "./errors.js";
import { copied, equal, isObject, isWhole, type JsonObject, shown } from "./json.js";

export type Shape<T> = (value: unknown) => T;
/** A field that a later version of a format added. */
export interface Later<T> {
  shape: Shape<T>;
  usual: unknown;
}
type Fields<T> = {
  [Key in keyof T]-?: object extends Pick<T, Key> ? Later<Required<T>[Key]> : Shape<T[Key]>;
};

/** Gathers its JSON pointer on the way out, so that good input builds no strings. */
class Mismatch {
  pointer = "";
  constructor(readonly problem: string) {}
}

/** The value, or a refusal with the pointer of the first wrong part. Extra keys are ignored. */
export function decode<T>(shape: Shape<T>, value: unknown, what: string, code = "malformed"): T {
  try {
    return shape(value);
  } catch (error) {
    if (!(error instanceof Mismatch)) throw error;
    throw new Refused(code, `${error.pointer ? `${what} at ${error.pointer}` : what}: ${error.problem}`);
  }
}

function expected(wanted: string, value: unknown): never {
  throw new Mismatch(`expected ${wanted}, found ${shown(value)}`);
}

function within<T>(key: string | number, shape: Shape<T>, value: unknown): T {
  try {
    return shape(value);
  } catch (error) {
    if (error instanceof Mismatch) error.pointer = `/${key}${error.pointer}`;
    throw error;
  }
}

export const anything: Shape<unknown> = copied;
export const text: Shape<string> = (value) => (typeof value === "string" ? value : expected("text", value));
export const flag: Shape<boolean> = (value) =>
  typeof value === "boolean" ? value : expected("true or false", value);
// Adding 0 turns -0 into 0.
export const whole: Shape<number> = (value) =>
  Number.isSafeInteger(value) ? (value as number) + 0 : expected("a whole number below 2^53", value);
export const object: Shape<JsonObject> = (value) => (isObject(value) ? value : expected("an object", value));

export function oneOf<const T>(...choices: readonly T[]): Shape<T> {
  const wanted = choices.map(shown).join(" or ");
  return (value) => (choices.includes(value as T) ? (value as T) : expected(wanted, value));
}

export function orNull<T>(shape: Shape<T>): Shape<T | null> {
  return (value) => (value === null ? null : shape(value));
}

/** A whole number, or else the shape. */
export function orWhole<T>(shape: Shape<T>): Shape<T | number> {
  return (value) => (isWhole(value) ? whole(value) : shape(value));
}

/** The first that fits. Otherwise it blames the one that got furthest. */
export function union<T>(...shapes: Shape<T>[]): Shape<T> {
  return (value) => {
    let furthest: Mismatch | undefined;
    for (const shape of shapes) {
      try {
        return shape(value);
      } catch (error) {
        if (!(error instanceof Mismatch)) throw error;
        if (!furthest || error.pointer.length > furthest.pointer.length) furthest = error;
      }
    }
    throw furthest;
  };
}

export function list<T>(item: Shape<T>): Shape<T[]> {
  return (value) =>
    Array.isArray(value)
      ? Array.from(value, (element, place) => within(place, item, element))
      : expected("an array", value);
}

export const texts = list(text);

/** `Object.fromEntries` makes `__proto__` a key like any other, which assigning would not. */
export function mapping<T>(item: Shape<T>): Shape<Record<string, T>> {
  return (value) =>
    Object.fromEntries(
      Object.entries(object(value)).map(([key, element]) => [key, within(key, item, element)]),
    );
}

export function since<T>(shape: Shape<T | null>, usual: unknown): Later<T> {
  return { shape: shape as Shape<T>, usual };
}

export function record<T>(fields: Fields<T>): Shape<T> {
  const members = Object.entries<Shape<unknown> | Later<unknown>>(fields);
  return (value) => {
    const given = object(value);
    const found: JsonObject = {};
    for (const [key, field] of members) {
      if (typeof field === "function") {
        if (given[key] === undefined) throw new Mismatch(`the key "${key}" is missing`);
        found[key] = within(key, field, given[key]);
      } else if (given[key] !== undefined) {
        const member = within(key, field.shape, given[key]);
        if (!equal(member, field.usual)) found[key] = member;
      }
    }
    return found as T;
  };
}

/** `{ [key]: items }`, or nothing for no items: how a later field that lists things is written. */
export function unlessEmpty<Key extends string, T>(key: Key, items: T[]): { [K in Key]?: T[] } {
  return items.length ? ({ [key]: items } as Record<Key, T[]>) : {};
}
