// What a tap on the map tells.

import { chips, element, quiet, svgElement, swatch, titled } from "./dom.js";
import { mentionList, pageBody } from "./pages.js";
import { capitalised } from "./words.js";

export function placeCard(viewer, feature) {
  const cross = svgElement("svg", { viewBox: "0 0 20 20" }, svgElement("path", { d: "M5 5l10 10M15 5L5 15" }));
  const paper = viewer.turn === viewer.campaign.last && viewer.campaign.paperOn(feature.name);
  return [
    element("h2", {}, feature.name),
    element("button", { class: "round close", "aria-label": "Close", onclick: () => viewer.closeCard() }, cross),
    feature.look ? aboutPlace(viewer, feature) : aboutShape(viewer, feature),
    paper && pageBody(paper),
    !feature.unnamed && titled("In the news", mentionList(viewer, [feature.name])),
  ];
}

function ownerLink(viewer, id) {
  const link = element("a", { href: `#nations/${id}` }, viewer.campaign.nameOf(id, viewer.turn));
  return element("p", { class: "owner" }, swatch(viewer.campaign.colourOf(id)), link);
}

function aboutPlace(viewer, { id, sea, terrain, look, facts, borders = [] }) {
  const remarks = [
    sea ? "sea" : terrain || "land",
    look.fogged && "out of sight",
    !look.fogged && !sea && !look.colour && "unowned",
    look.capital && "capital",
    look.changed && "changed hands",
    look.battle && "fought over",
    `no. ${id}`,
  ];
  const neighbours = borders.map((other) => viewer.scene.byId.get(other));
  return [
    quiet(capitalised(remarks.filter(Boolean).join(" · "))),
    facts.owner !== undefined && ownerLink(viewer, facts.owner),
    facts.lines && pageBody({ sections: [{ lines: facts.lines }] }),
    titled("Held by", tenureList(viewer.campaign, id)),
    titled(
      "Borders",
      chips(neighbours, (place) => viewer.showFeature(place)),
    ),
  ];
}

/** Who had a place through the whole game, if that ever changed. */
function tenureList(campaign, placeId) {
  const tenures = [];
  campaign.pastOf(placeId).forEach((known, turn) => {
    const owner = known?.facts.owner;
    const stranger = !known || known.look.fogged ? "Unknown" : "Nobody";
    const name = owner === undefined ? stranger : campaign.nation(owner)?.name;
    if (tenures.at(-1)?.name !== name) tenures.push({ owner, name, from: turn, turns: 0 });
    tenures.at(-1).turns += 1;
  });
  if (tenures.length < 2) return null;
  const strip = tenures.map(({ owner, turns }) => {
    const colour = owner === undefined ? {} : { "--colour": campaign.colourOf(owner) };
    return element("span", { style: { flex: turns, ...colour } });
  });
  const since = ({ name, from }) => {
    if (from === 0) return name;
    const { turn } = campaign.frames[from];
    return turn === null ? `${name} now` : `${name} from turn ${turn}`;
  };
  return [element("div", { class: "tenures" }, strip), quiet(tenures.map(since).join(" → "))];
}

function aboutShape(viewer, feature) {
  const { campaign, turn } = viewer;
  const nation = campaign.nationEnding(feature.note ?? "", turn) ?? campaign.nationEnding(feature.name, turn);
  const remarks = [feature.meaning, feature.note].filter((remark) => remark && remark !== nation?.name);
  const companions = chips(viewer.scene.companionsOf(feature), (other) => viewer.showFeature(other));
  return [
    remarks.length > 0 && quiet(remarks.join(" · ")),
    nation && ownerLink(viewer, nation.id),
    titled(feature.path ? "Here" : "In", companions),
  ];
}
