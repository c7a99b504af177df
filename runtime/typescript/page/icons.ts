const SVG = "http://www.w3.org/2000/svg";

/** Strokes on a grid of 24. */
const PATHS = {
  case: "M3 6h6l2 2h10v11H3zM3 11h18",
  suspects: "M12 4a4 4 0 1 0 0 8a4 4 0 1 0 0-8M4.5 20c1-7 14-7 15 0",
  places: "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 1 0 0-13M15.5 15.5L20 20",
  notebook: "M6 4h13v16H6zM4 8h4M4 12h4M4 16h4M11 9h5M11 13h3",
  accuse: "M12 4v16M8 20h8M5 7h14M5 7l-3 7c1 2 5 2 6 0zM19 7l-3 7c1 2 5 2 6 0z",
  language: "M12 3a9 9 0 1 0 0 18a9 9 0 1 0 0-18c-5 5-5 13 0 18c5-5 5-13 0-18M3 12h18",
  menu: "M5 7h14M5 12h14M5 17h14",
  lock: "M6 11h12v9H6zM9 11V8a3 3 0 0 1 6 0v3",
  back: "M14 6l-6 6l6 6",
};

export function icon(name: keyof typeof PATHS): SVGElement {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("class", `icon icon-${name}`);
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return picture;
}
