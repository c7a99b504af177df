// The clue map. Threads are drawn here, since only the browser knows where text wraps.
for (const tracer of document.querySelectorAll(".tracer")) {
  const [map, canvas, chain] = [".clue-map", ".threads", ".chain"].map((name) => tracer.querySelector(name));
  const nodes = Map.groupBy(map.querySelectorAll(".node"), (node) => Number(node.dataset.key));
  const steps = new Map([...chain.querySelectorAll("li")].map((step) => [Number(step.dataset.key), step]));
  const proof = Number(map.querySelector(".proof .node").dataset.key);
  const threads = JSON.parse(tracer.dataset.threads).map(([start, end, isCircle]) => {
    const path = canvas.appendChild(document.createElementNS(canvas.namespaceURI, "path"));
    path.classList.toggle("circle", isCircle);
    return { start, end, isCircle, path };
  });
  const hues = ["amber", "blue", "pink", "teal", "purple", "olive"];

  // Every thread stays in the gutter beside the cards, so none can cross a label.
  const draw = () => {
    const origin = map.getBoundingClientRect();
    const [first, second] = [...map.querySelectorAll(".side")].map((side) => side.getBoundingClientRect());
    const isOneColumn = first.left === second.left;
    const [left, right] = [isOneColumn ? 0 : first.right - origin.left, second.left - origin.left];
    // While a chain is traced, it has the gutter to itself.
    const isTracing = tracer.matches(".tracing");
    const shown = threads.filter(({ end, isCircle, path }) => isCircle || (isTracing ? path.matches(".lit") : end !== proof));
    for (const { path } of threads) path.removeAttribute("d");
    // Each arrow has a point of its own on its row, and what leaves the row has the last one.
    const arriving = Map.groupBy(shown, ({ end }) => end);
    const leaving = Map.groupBy(shown, ({ start }) => start);
    const ends = (key, thread) =>
      nodes.get(key).map((node) => {
        const [box, arrows] = [node.getBoundingClientRect(), arriving.get(key) ?? []];
        const gaps = arrows.length - (leaving.has(key) ? 0 : 1);
        const gap = Math.min(8, (box.height - 8) / (gaps || 1));
        const title = parseFloat(getComputedStyle(node).paddingTop) + 9;
        const top = box.top - origin.top + Math.min(title, (box.height - gap * gaps) / 2);
        const isLeft = box.left - origin.left < right;
        // The two columns keep to different heights, so that two threads never look like one.
        const shift = isLeft ? 0 : 2;
        const y = 4 * Math.round((top - shift) / 4) + shift + gap * (thread ? arrows.indexOf(thread) : arrows.length);
        return { x: isLeft ? left : right, y };
      });
    // All threads from one clue share a lane. Short ones take the free lanes that are nearest to their column.
    const bundles = [...leaving].map(([start, own], place) => {
      for (const { path } of own) path.style.setProperty("--hue", `var(--${hues[place % hues.length]})`);
      const points = [...ends(start), ...own.flatMap((thread) => ends(thread.end, thread))];
      const heights = points.map(({ y }) => y);
      const keepsRight = !isOneColumn && points.every(({ x }) => x === right);
      return { own, keepsRight, top: Math.min(...heights), bottom: Math.max(...heights) };
    });
    const [fromLeft, fromRight] = [[], []];
    for (const bundle of bundles.sort((a, b) => a.bottom - a.top - (b.bottom - b.top))) {
      const isFree = (lane) => lane.every(({ top, bottom }) => bottom + 14 < bundle.top || bundle.bottom + 14 < top);
      const side = bundle.keepsRight ? fromRight : fromLeft;
      (side.find(isFree) ?? side[side.push([]) - 1]).push(bundle);
    }
    const lanes = [...fromLeft, ...fromRight.reverse()];
    lanes.forEach((lane, place) => {
      const offset = 9 + ((right - left - (isOneColumn ? 10 : 18)) * (place + 0.5)) / lanes.length;
      const x = isOneColumn ? right - offset : left + offset;
      for (const thread of lane.flatMap(({ own }) => own)) {
        const routes = ends(thread.start).flatMap((from) => ends(thread.end, thread).map((to) => route(from, x, to)));
        thread.path.setAttribute("d", routes.join(""));
      }
    });
  };
  const route = (from, x, to) => {
    const [out, back, down] = [x - from.x, to.x - x, to.y - from.y].map(Math.sign);
    const turn = Math.min(6, Math.abs(to.y - from.y) / 2);
    return (
      `M${from.x} ${from.y}H${x - out * turn}Q${x} ${from.y} ${x} ${from.y + down * turn}` +
      `V${to.y - down * turn}Q${x} ${to.y} ${x + back * turn} ${to.y}H${to.x}` +
      `m${-back * 5} -3l${back * 5} 3l${-back * 5} 3`
    );
  };
  new ResizeObserver(draw).observe(map);

  const [title, summary] = [chain.querySelector("h4"), chain.querySelector(".summary")];
  const invitation = [title.textContent, summary.textContent];
  const keysIn = (text = "") => text.split(" ").filter(Boolean).map(Number);
  const show = (key) => {
    const own = steps.get(key);
    const optional = new Set(keysIn(own?.dataset.optional));
    const lit = new Set(own ? [...keysIn(own.dataset.before), key] : []);
    tracer.classList.toggle("tracing", Boolean(own));
    for (const [each, step] of steps) {
      for (const node of nodes.get(each) ?? []) {
        node.classList.toggle("lit", lit.has(each));
        node.classList.toggle("traced", each === key);
      }
      step.hidden = !lit.has(each) || (each !== key && step.matches(".from-the-start"));
      step.classList.toggle("optional", optional.has(each));
    }
    for (const each of lit) own.parentNode.append(steps.get(each));
    chain.scrollTop = 0;
    // At the end of the map, a taller chain would be pushed off the top of the screen.
    chain.style.setProperty("--room", `${map.getBoundingClientRect().bottom}px`);
    for (const { start, end, isCircle, path } of threads) {
      path.classList.toggle("lit", lit.has(start) && lit.has(end) && (start !== key || isCircle));
    }
    draw();
    [title.textContent, summary.textContent] = own ? [nodes.get(key)[0].dataset.title, describe(own)] : invitation;
  };
  const describe = (step) => {
    const earlier = chain.querySelectorAll("li:not([hidden])").length - 1;
    if (step.matches(".shut")) return `No player can get this far.${earlier ? " It waits on:" : ""}`;
    const note = chain.querySelector(".optional:not([hidden])") ? ". A step in italics has an alternative." : ":";
    return earlier ? `Its whole chain, in ${earlier + 1} steps${note}` : "Nothing has to come before it.";
  };

  // Pointing shows a chain. Choosing keeps it, so that the reader can scroll.
  let chosen;
  const keyAt = ({ target }) => (target.closest(".node") ? Number(target.closest(".node").dataset.key) : undefined);
  const choose = (key) => {
    chosen = key;
    for (const [each, copies] of nodes) copies.forEach((node) => node.setAttribute("aria-pressed", each === key));
    show(key);
  };
  const point = (event) => {
    const hasRoom = chain.offsetLeft > map.offsetLeft;
    if (chosen === undefined && event.pointerType === "mouse" && hasRoom) show(keyAt(event));
  };
  map.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && choose(keyAt(event)));
  map.addEventListener("click", (event) => {
    choose(keyAt(event));
    // On a narrow screen, the chain would cover a clue at the bottom.
    event.target.closest(".node")?.scrollIntoView({ block: "nearest" });
  });
  for (const name of ["pointerover", "pointerleave"]) map.addEventListener(name, point);
  chain.querySelector(".clear").addEventListener("click", () => choose());
  tracer.addEventListener("keydown", ({ key }) => key === "Escape" && choose());
}
