// Threads run from each clue to what it opens. They are drawn here, since only the browser knows where text wraps.
for (const map of document.querySelectorAll(".clue-map")) {
  const canvas = map.querySelector(".threads");
  const threads = [...map.querySelectorAll("[data-needs]")].flatMap((gate) =>
    gate.dataset.needs.split(" ").flatMap((key) =>
      [...map.querySelectorAll(`[data-key="${key}"]`)].map((clue) => {
        const path = canvas.appendChild(document.createElementNS(canvas.namespaceURI, "path"));
        return { clue, gate, path };
      }),
    ),
  );

  const edge = (element, side) => {
    const [origin, box, card] = [map, element, element.closest(".card")].map((each) => each.getBoundingClientRect());
    return [card[side] - origin.left, box.top - origin.top + 9];
  };
  new ResizeObserver(() => {
    for (const { clue, gate, path } of threads) {
      const [[fromX, fromY], [toX, toY]] = [edge(clue, "right"), edge(gate, "left")];
      path.setAttribute("d", `M${fromX} ${fromY}C${fromX + 36} ${fromY} ${toX - 36} ${toY} ${toX} ${toY}`);
      // Any other thread would run over cards, so it shows only when it is pointed at.
      const isNextStage = clue.closest(".stage").nextElementSibling === gate.closest(".stage");
      path.classList.toggle("direct", isNextStage && fromX < toX);
    }
  }).observe(map);

  const light = ({ target }) => {
    for (const lit of map.querySelectorAll(".lit")) lit.classList.remove("lit");
    for (const { clue, gate, path } of threads) {
      if (clue.contains(target) || gate.contains(target)) {
        for (const element of [clue, gate, path]) element.classList.add("lit");
      }
    }
  };
  for (const event of ["pointerover", "focusin"]) map.addEventListener(event, light);
}
