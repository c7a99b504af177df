// A castle's chart: a cursor that reads it, and a zoom that keeps its place.
for (const schedule of document.querySelectorAll(".schedule")) {
  const [view, slider, chosenBar] = [".scrolls", "[type=range]", ".chosen-bar"].map((name) => schedule.querySelector(name));
  const readings = [...schedule.querySelectorAll(".reading")].map((label) => [label, JSON.parse(label.dataset.readings)]);
  let hasMoved = false;

  // Where the whole axis lies on the screen, and the part of it that the names leave in sight.
  const measure = () => {
    const { left, width } = schedule.querySelector(".axis").getBoundingClientRect();
    return { left, width, first: left + view.scrollLeft, last: view.getBoundingClientRect().right };
  };
  const cursorX = ({ left, width }) => left + (width * slider.value) / slider.max;

  // Only the browser knows which labels fit.
  const drawTicks = () => {
    const [first, ...others] = schedule.querySelectorAll(".axis");
    const all = schedule.querySelector(`template[data-zoom="${schedule.elements.zoom.value}"]`).content;
    first.replaceChildren(all.cloneNode(true));
    const end = first.getBoundingClientRect().right;
    let free = -Infinity;
    const fitting = [...first.children].filter((tick) => {
      const { left, right } = tick.getBoundingClientRect();
      const fits = free <= left && right <= end;
      if (fits) free = right + 6;
      return fits;
    });
    for (const axis of [first, ...others]) axis.replaceChildren(...fitting.map((tick) => tick.cloneNode(true)));
  };
  new ResizeObserver(drawTicks).observe(view);

  const read = (bar) => {
    hasMoved = true;
    for (const [label, texts] of readings) label.textContent = texts.findLast(([stop]) => stop <= slider.value)[1];
    slider.setAttribute("aria-valuetext", schedule.querySelector(".time .reading").textContent);
    schedule.style.setProperty("--at", slider.value / slider.max);
    schedule.querySelector("rect.chosen")?.classList.remove("chosen");
    bar?.classList.add("chosen");
    chosenBar.textContent = bar ? `${bar.textContent}.` : "";
  };

  slider.addEventListener("input", () => {
    read();
    const axis = measure();
    const x = cursorX(axis);
    if (x < axis.first || x > axis.last) view.scrollLeft += x - (axis.first + axis.last) / 2;
  });

  view.addEventListener("click", ({ target, clientX }) => {
    const { left, width, first } = measure();
    if (clientX < first) return;
    slider.value = Math.round(((clientX - left) / width) * slider.max);
    // A bar may be far thinner than a finger.
    const distance = (bar) => {
      const box = bar.getBoundingClientRect();
      return Math.max(0, box.left - clientX, clientX - box.right);
    };
    const near = [...(target.closest(".lane")?.querySelectorAll("rect") ?? [])].filter((bar) => distance(bar) < 16);
    read(near.sort((a, b) => distance(a) - distance(b))[0]);
  });

  schedule.querySelector("fieldset").addEventListener("change", ({ target: { value: zoom } }) => {
    // What stays in place is the cursor, if the reader has put it in sight, and otherwise the middle.
    const before = measure();
    const cursor = cursorX(before);
    const x = hasMoved && before.first <= cursor && cursor <= before.last ? cursor : (before.first + before.last) / 2;
    schedule.style.setProperty("--zoom", zoom);
    drawTicks();
    const after = measure();
    view.scrollLeft += after.left + (after.width * (x - before.left)) / before.width - x;
  });
}
