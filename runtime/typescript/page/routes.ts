/** The address names the screen, so that Back and a reload work. It holds numbers, as an id could be a spoiler. */

export const PARTS = ["case", "suspects", "places", "notebook", "accuse"] as const;
export type Part = (typeof PARTS)[number];

/** `row` is the place of a suspect or a location in its list. */
export interface Route {
  part: Part;
  row: number | undefined;
}

export function address(part: Part, row?: number): string {
  return row === undefined ? `#${part}` : `#${part}/${row + 1}`;
}

export function currentRoute(): Route {
  const [name, number] = location.hash.slice(1).split("/");
  return {
    part: PARTS.find((part) => part === name) ?? "case",
    row: number ? Number(number) - 1 : undefined,
  };
}
