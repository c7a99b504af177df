/** Builds elements. A string always becomes a text node, so no content is ever read as HTML. */

export type Child = Node | string | false | undefined | readonly Child[];
type Attributes = Record<string, string | boolean | undefined | ((event: Event) => void)>;

/** An attribute whose value is a function is a listener for the event of that name. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (typeof value === "string") element.setAttribute(name, value);
  }
  fill(element, children);
  return element;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...flattened(children));
}

function flattened(child: Child): (Node | string)[] {
  if (!child) return [];
  return typeof child === "string" || child instanceof Node ? [child] : child.flatMap(flattened);
}

export function button(style: string, click: () => void, ...children: Child[]): HTMLButtonElement {
  return el("button", { type: "button", class: style, click }, children);
}

export function section(heading: Child, ...children: Child[]): HTMLElement {
  return el("section", {}, el("h2", {}, heading), children);
}

/** A screen's heading takes the focus when the screen opens. */
export function heading(...children: Child[]): HTMLElement {
  return el("h1", { tabindex: "-1" }, children);
}

/** A modal dialog. It is removed when it closes, and the browser returns the focus. */
export function openDialog(title: Child, body: (close: () => void) => Child): void {
  const dialog = el("dialog", { "aria-labelledby": "dialog-title", close: () => dialog.remove() });
  fill(
    dialog,
    el("h2", { id: "dialog-title" }, title),
    body(() => dialog.close()),
  );
  document.body.append(dialog);
  dialog.showModal();
}
