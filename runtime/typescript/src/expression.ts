/** Expressions as data, and their evaluator. It treats values as Python does: true is also 1. */

import { Refused } from "./errors.js";
import { Fraction } from "./fraction.js";
import { flag, list, orNull, orWhole, record, type Shape, text } from "./shapes.js";
import { compare, length, nfc, occurs, spellings } from "./text.js";

/** `literal` and `name` hold a `value`; `member` holds a key and one operand; the rest hold operands. */
export interface Expression {
  op: string;
  value: boolean | number | string | null;
  operands: Expression[];
}

export const EXPRESSION: Shape<Expression> = record<Expression>({
  op: text,
  value: orNull(orWhole((value) => (typeof value === "string" ? value : flag(value)))),
  operands: list((value) => EXPRESSION(value)),
});

export type Value = null | boolean | string | Fraction | Value[] | Names;
export type Names = ReadonlyMap<string, Value>;
type Operation = (...values: Value[]) => Value;

/** The exact value. An absent name is null, which is false, empty, and neither less nor more. */
export function evaluate({ op, value, operands }: Expression, names: Names): Value {
  const operand = (place: number, among = names) => evaluate(operands[place] ?? unfit(), among);
  switch (op) {
    case "literal":
      return typeof value === "number" ? new Fraction(value) : value;
    case "name":
      return names.get(String(value)) ?? null;
    case "and":
      return operands.every((part) => isTrue(evaluate(part, names)));
    case "or":
      return operands.some((part) => isTrue(evaluate(part, names)));
    case "member":
      return member(operand(0), String(value));
    case "each":
      return items(operand(0)).map((item) => operand(1, new Map([...names, ...(isNames(item) ? item : [])])));
  }
  const operation = OPERATIONS.get(op) ?? unfit();
  if (operation.length && operation.length !== operands.length) unfit();
  const result = operation(...operands.map((part) => evaluate(part, names)));
  return result instanceof Fraction ? result.bounded() : result;
}

export function usesKnownOperations({ op, operands }: Expression): boolean {
  const isKnown = OPERATIONS.has(op) || ["literal", "name", "and", "or", "member", "each"].includes(op);
  return isKnown && operands.every(usesKnownOperations);
}

export function isTrue(value: Value): boolean {
  if (value === null || typeof value === "boolean") return value === true;
  if (value instanceof Fraction) return value.top !== 0n;
  return (isNames(value) ? value.size : value.length) > 0;
}

function unfit(): never {
  throw new Refused("bad_expression", "an operation does not work on these values");
}

function isNames(value: Value): value is Names {
  return value instanceof Map;
}

function isNumber(value: Value): value is Fraction | boolean {
  return value instanceof Fraction || typeof value === "boolean";
}

function number(value: Value): Fraction {
  return value instanceof Fraction ? value : isNumber(value) ? new Fraction(Number(value)) : unfit();
}

function items(value: Value): Value[] {
  if (Array.isArray(value)) return value;
  if (typeof value === "string") return [...value];
  return isNames(value) ? [...value.keys()] : isTrue(value) ? unfit() : [];
}

/** A list gives the members of all its items, flattened. */
function member(owner: Value, key: string): Value {
  if (Array.isArray(owner)) return owner.flatMap((item) => member(item, key) ?? []);
  return isNames(owner) ? (owner.get(key) ?? null) : null;
}

function same(left: Value, right: Value, spell: (text: string) => string = String): boolean {
  if (isNumber(left) && isNumber(right)) return number(left).compare(number(right)) === 0;
  if (typeof left === "string" && typeof right === "string") return spell(left) === spell(right);
  if (!Array.isArray(left) || !Array.isArray(right)) return left === right;
  return left.length === right.length && left.every((item, place) => same(item, right[place] ?? null, spell));
}

function order(left: Value, right: Value): number {
  if (typeof left === "string" && typeof right === "string") return compare(left, right);
  if (!Array.isArray(left) || !Array.isArray(right)) return number(left).compare(number(right));
  for (const [place, item] of left.entries()) {
    const other = right[place];
    if (other !== undefined && !same(item, other)) return order(item, other);
  }
  return left.length - right.length;
}

function contains(whole: Value, part: Value): boolean {
  if (typeof whole === "string") return typeof part === "string" && occurs(spellings(part), spellings(whole));
  return (isNumber(whole) ? unfit() : items(whole)).some((item) => same(item, part));
}

function size(value: Value): number {
  return typeof value === "string" ? length(nfc(value)) : (isNumber(value) ? unfit() : items(value)).length;
}

function unary(operation: (operand: Fraction) => Fraction): Operation {
  return (operand) => (operand === null ? null : operation(number(operand)));
}

function binary(operation: (left: Fraction, right: Fraction) => Fraction): Operation {
  return (left, right) => (left === null || right === null ? null : operation(number(left), number(right)));
}

function ordering(accepts: (sign: number) => boolean): Operation {
  return (left, right) => left !== null && right !== null && accepts(order(left, right));
}

function present(values: Value[]): Value[] {
  return values.filter((value) => value !== null);
}

function extreme(sign: number): Operation {
  return (...values) => {
    const [first = null, ...rest] = present(values.length === 1 ? items(values[0] ?? null) : values);
    return rest.reduce((best, value) => (order(value, best) * sign > 0 ? value : best), first);
  };
}

const ZERO = new Fraction(0);
const HALF = new Fraction(1, 2n);
const OPERATIONS = new Map(
  Object.entries<Operation>({
    not: (value) => !isTrue(value),
    "==": (left, right) => same(left, right, nfc),
    "!=": (left, right) => !same(left, right, nfc),
    "<": ordering((sign) => sign < 0),
    "<=": ordering((sign) => sign <= 0),
    ">": ordering((sign) => sign > 0),
    ">=": ordering((sign) => sign >= 0),
    contains,
    "+": binary((left, right) => left.plus(right)),
    "-": binary((left, right) => left.plus(right.negated())),
    "*": binary((left, right) => left.times(right)),
    "/": binary((left, right) => left.over(right)),
    "^": binary((left, right) => left.power(right)),
    round: unary((value) => value.plus(HALF).floor()),
    floor: unary((value) => value.floor()),
    ceil: unary((value) => value.negated().floor().negated()),
    abs: unary((value) => (value.top < 0n ? value.negated() : value)),
    list: (...values) => values,
    length: (value) => new Fraction(size(value)),
    count: (value) => new Fraction(present(items(value)).filter((item) => item !== false).length),
    sum: (value) => present(items(value)).reduce<Fraction>((total, item) => total.plus(number(item)), ZERO),
    any: (value) => items(value).some(isTrue),
    all: (value) => items(value).every(isTrue),
    min: extreme(-1),
    max: extreme(1),
  }),
);
