// Making elements. A string is always set as text, so nothing that a player wrote can become markup.

export const byId = (id) => document.getElementById(id);

/** Make an element. `onclick` and its like are listeners, and `style` is an object. Null and false are left out. */
export function element(tag, attributes = {}, ...children) {
  return withContents(document.createElement(tag), attributes, children);
}

export function svgElement(tag, attributes = {}, ...children) {
  return withContents(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function withContents(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach((pair) => node.style.setProperty(...pair));
    else if (value != null && value !== false) node.setAttribute(name, value);
  }
  fill(node, children);
  return node;
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false && child !== ""));
}

/** Parse HTML: only what bot/atlas/stories.py wrote from a moderator's Markdown, in which any HTML was escaped. */
export function fromHtml(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const link of template.content.querySelectorAll("a")) {
    Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
  }
  return template.content;
}

export const swatch = (colour) => element("span", { class: "swatch", style: { "--colour": colour } });

export const quiet = (...words) => element("p", { class: "quiet" }, words);

/** A heading and what it heads, or nothing if there is nothing under it. */
export const titled = (title, body) => body && [element("h3", {}, title), body];

/** A section that opens at a tap. Its body is made only when it is first opened. */
export function fold(title, makeBody) {
  const details = element("details", { class: "fold" }, element("summary", {}, title));
  details.addEventListener("toggle", () => details.append(element("div", {}, makeBody())), { once: true });
  return details;
}

/** A button for each thing, which has a name. */
export function chips(things, choose) {
  const buttons = things.map((thing) => element("button", { onclick: () => choose(thing) }, thing.name));
  return buttons.length > 0 && element("div", { class: "chips" }, buttons);
}
