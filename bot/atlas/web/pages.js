// The bot's pages and lines of news: see rules/core/wording/pages.py.

import { element, fold, fromHtml } from "./dom.js";
import { shortened } from "./words.js";

const LONGEST_FIGURE = 26;
const MENTIONS_SHOWN = 5;

export function pageBody({ lead, sections }) {
  const parts = sections.map(({ title, lines }) => [
    title && element("h3", {}, title),
    element("ul", {}, lines.map(lineItem)),
  ]);
  return element("div", { class: "page" }, lead && element("p", {}, withCode(lead)), parts);
}

/** A line of a page. A label with a short value is set like a row of a table, and a label alone as a headline. */
function lineItem({ label = "", text = "", note, quote, story }) {
  if (label && text && !note && !quote && Math.max(label.length, text.length) <= LONGEST_FIGURE) {
    return element("li", { class: "figure" }, element("b", {}, label), " ", element("span", {}, withCode(text)));
  }
  return element(
    "li",
    { class: label && !text && !note ? "headline" : null },
    label && element("b", {}, text ? `${label}: ` : label),
    withCode(text),
    quote && element("blockquote", { class: story ? "story" : null }, story ? fromHtml(story) : quote),
    note && element("small", {}, withCode(note)),
  );
}

function withCode(text) {
  return text.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? element("code", {}, piece) : piece));
}

/** The latest news that has any of those names. Each line leads to its turn's update. */
export function mentionList(viewer, names) {
  const lines = viewer.campaign.mentions(names, viewer.turn);
  const item = ({ turn, text }) => {
    const when = element("span", { class: "quiet" }, viewer.campaign.frames[turn].name);
    const words = element("span", {}, shortened(text, 220));
    return element("li", {}, element("button", { onclick: () => viewer.showUpdate(turn) }, when, words));
  };
  const list = (some) => element("ul", { class: "mentions" }, some.map(item));
  const earlier = lines.slice(MENTIONS_SHOWN);
  const rest = earlier.length > 0 && fold(`${earlier.length} more`, () => list(earlier));
  return lines.length > 0 && [list(lines.slice(0, MENTIONS_SHOWN)), rest];
}
