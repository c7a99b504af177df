for (const replay of document.querySelectorAll(".replay")) {
  const find = (selector) => replay.querySelector(selector);
  const replays = JSON.parse(find("script").textContent).map(([, frames, scenes, captions]) => ({ frames, scenes, captions }));
  const [button, clock, speed, choice, ground, signs] = ["button", "input", ".speed", ".ending", ".ground", ".signs"].map(find);
  const bodies = ["seeker", "trapper"].map((role) => find(`[data-mark="${role}"]`));
  const CELL = 32;
  const CAPTION_MILLISECONDS = 5000;
  let shownScene, request, isHeld;

  const drawMark = ([kind, x, y, sign]) => {
    const [name, attributes] =
      kind === "beam" ? ["rect", { x: x - CELL / 2, y: y - CELL / 2, width: CELL, height: CELL }]
      : kind === "noise" ? ["circle", { cx: x, cy: y, r: CELL }]
      : ["text", { x, y }];
    const mark = document.createElementNS(ground.namespaceURI, name);
    for (const pair of Object.entries({ ...attributes, class: kind })) mark.setAttribute(...pair);
    mark.textContent = sign;
    return mark;
  };

  const draw = () => {
    const { frames, scenes, captions } = replays[choice.selectedIndex];
    const now = clock.valueAsNumber;
    const index = frames.findLastIndex(([time]) => time <= now);
    const [frame, next] = [frames[index], frames[index + 1] ?? frames[index]];
    const progress = (now - frame[0]) / (next[0] - frame[0] || 1);
    bodies.forEach((body, role) => {
      const [[x, y], [nextX, nextY]] = [frame[role + 1], next[role + 1]];
      // A jump does not slide through the walls.
      const part = Math.hypot(nextX - x, nextY - y) > 2 * CELL ? 0 : progress;
      body.setAttribute("transform", `translate(${x + (nextX - x) * part} ${y + (nextY - y) * part})`);
    });
    find(".trail").setAttribute("points", frames.slice(0, index + 1).map((each) => each[1]).join(" "));
    if (shownScene !== scenes[frame[3]]) {
      shownScene = scenes[frame[3]];
      ground.replaceChildren(...shownScene.filter(([, , , sign]) => !sign).map(drawMark));
      signs.replaceChildren(...shownScene.filter(([, , , sign]) => sign).map(drawMark));
    }
    const recent = captions.findLast(([time]) => time <= now && now < time + CAPTION_MILLISECONDS);
    find(".caption").textContent = `${(now / 1000).toFixed(1)} s` + (recent ? ` · ${recent[1]}` : "");
  };

  const pause = () => {
    cancelAnimationFrame(request);
    button.textContent = "Play";
  };
  const playFrom = (last) => {
    request = requestAnimationFrame((now) => {
      if (!isHeld) clock.value = clock.valueAsNumber + Math.max(0, now - last) * speed.value;
      draw();
      if (isHeld || clock.valueAsNumber < clock.max) playFrom(now);
      else pause();
    });
  };
  const rewind = () => {
    clock.max = replays[choice.selectedIndex].frames.at(-1)[0];
    clock.value = 0;
    draw();
  };

  button.addEventListener("click", () => {
    if (button.textContent === "Pause") return pause();
    if (clock.valueAsNumber >= clock.max) rewind();
    button.textContent = "Pause";
    playFrom(performance.now());
  });
  clock.addEventListener("input", draw);
  clock.addEventListener("pointerdown", () => (isHeld = true));
  for (const name of ["pointerup", "pointercancel", "blur"]) addEventListener(name, () => (isHeld = false));
  // Back may bring the page to life again as it was left, and the time away must not count.
  addEventListener("pagehide", pause);
  choice.addEventListener("change", rewind);
  rewind();
}
