// Finding a place, a nation or a line of news.

import { byId, element, fill } from "./dom.js";
import { folded, shortened } from "./words.js";

const MOST_OF_A_KIND = 8;

function found(viewer, typed) {
  const { campaign, turn } = viewer;
  const wanted = folded(typed.trim());
  const at = (text) => folded(text).indexOf(wanted);
  const best = (things, textOf) =>
    things
      .filter((thing) => at(textOf(thing)) >= 0)
      .sort((one, other) => at(textOf(one)) - at(textOf(other)) || textOf(one).length - textOf(other).length)
      .slice(0, MOST_OF_A_KIND);
  const features = (viewer.scene?.features ?? []).filter((feature) => !feature.unnamed && !feature.partOf);
  const numbered = features.filter((feature) => feature.id === wanted.replace("#", ""));
  const ownerOf = ({ facts }) => facts?.owner !== undefined && campaign.nameOf(facts.owner, turn);
  const places = [...new Set([...numbered, ...best(features, (feature) => feature.name)])].map((feature) => ({
    text: feature.name,
    remark: ["On the map", ownerOf(feature)].filter(Boolean).join(" · "),
    go: () => viewer.showFeature(feature),
  }));
  const nations = best(campaign.nations, (nation) => nation.names.join(" ")).map(({ id, name }) => ({
    text: name,
    remark: "Nation",
    go: () => viewer.showNation(id),
  }));
  const news = campaign.lines
    .filter((line) => at(line.text) >= 0)
    .slice(0, MOST_OF_A_KIND)
    .map((line) => ({
      text: shortened(at(line.text) > 70 ? `…${line.text.slice(at(line.text) - 40)}` : line.text, 130),
      remark: campaign.frames[line.turn].name,
      go: () => viewer.showUpdate(line.turn),
    }));
  const isExact = ({ text }) => Number(folded(text) === wanted || text === numbered[0]?.name);
  return [...nations, ...places, ...news].sort((one, other) => isExact(other) - isExact(one));
}

export function watchSearch(viewer) {
  const field = byId("search");
  const list = byId("results");
  let results = [];
  let current = 0;

  const show = (open) => {
    const option = (result, index) =>
      element(
        "li",
        {
          id: `result-${index}`,
          role: "option",
          "aria-selected": `${index === current}`,
          onclick: () => choose(result),
        },
        element("span", {}, result.text),
        element("small", { class: "quiet" }, result.remark),
      );
    fill(
      list,
      results.length ? results.map(option) : element("li", { class: "quiet" }, "Nothing in this atlas has that."),
    );
    list.hidden = !open;
    field.setAttribute("aria-expanded", open);
    field.setAttribute("aria-activedescendant", open && results.length ? `result-${current}` : "");
    list.children[current]?.scrollIntoView({ block: "nearest" });
  };
  const search = () => {
    const typed = field.value.trim();
    results = typed ? found(viewer, typed) : [];
    current = 0;
    show(typed !== "");
  };
  const choose = (result) => {
    field.value = "";
    field.blur();
    result.go();
  };

  field.addEventListener("input", search);
  field.addEventListener("focus", search);
  field.addEventListener("blur", () => show(false));
  // The field keeps the focus, or the list would close before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  field.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!results.length || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (!step) return choose(results[current]);
    current = (current + step + results.length) % results.length;
    show(true);
  });
}
