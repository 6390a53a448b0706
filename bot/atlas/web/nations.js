// The table of nations, and each nation's page.

import { chartGrid, figureOf } from "./charts.js";
import { chips, element, fill, fold, quiet, swatch, titled } from "./dom.js";
import { mentionList, pageBody } from "./pages.js";
import { capitalised, counted } from "./words.js";

let rankedBy = "";

/** The charts that have a figure for some nation in this turn. */
function measuresIn({ campaign, turn }) {
  const present = campaign.nationsIn(turn);
  return campaign.charts.filter((chart) => present.some(({ id }) => chart.lines.get(id)?.[turn] !== undefined));
}

export function nationsTable(viewer) {
  const [measure] = measuresIn(viewer);
  return measure && titled(measure.title, ranking(viewer, measure));
}

export function nationsPanel(viewer) {
  const { campaign, turn } = viewer;
  const present = campaign.nationsIn(turn);
  const measures = measuresIn(viewer);
  const table = element("div");
  const rank = () => fill(table, ranking(viewer, measures.find(({ title }) => title === rankedBy) ?? measures[0]));
  const choose = (event) => {
    rankedBy = event.target.value;
    rank();
  };
  const options = measures.map(({ title }) => element("option", { value: title, selected: title === rankedBy }, title));
  const menu = options.length > 0 && element("select", { "aria-label": "Rank by", onchange: choose }, options);
  const others = (wanted) => chips(campaign.nations.filter(wanted), ({ id }) => viewer.showNation(id));
  rank();
  return [
    element("div", { class: "heading" }, element("h2", {}, "Nations"), menu),
    present.length ? table : quiet("No nation is known to the public in this game."),
    titled(
      "Gone by this turn",
      others((nation) => nation.last < turn),
    ),
    titled(
      "Still to come",
      others((nation) => nation.first > turn),
    ),
  ];
}

/** The nations in order of a measure. Those whose figure is not known come last, with no rank. */
function ranking({ campaign, turn }, measure) {
  const rows = campaign.nationsIn(turn).map((nation) => {
    const values = measure?.lines.get(nation.id) ?? [];
    return { ...nation, value: values[turn], change: values[turn] - values[turn - 1] };
  });
  const known = rows.filter((row) => row.value !== undefined).sort((one, other) => other.value - one.value);
  const row = ({ id, name, value, change }) => {
    const colour = campaign.colourOf(id);
    const title = element("span", {}, element("b", {}, name), id === campaign.reader && " (you)");
    if (value === undefined) return [swatch(colour), title];
    const arrow = change > 0 ? "▲" : "▼";
    const movement = change ? `${arrow} ${figureOf(Math.abs(change))}` : "";
    const width = `${value > 0 ? (100 * value) / known[0].value : 0}%`;
    return [
      element("span", { class: "quiet" }, `${known.findIndex((other) => other.value === value) + 1}`),
      title,
      element("span", {}, element("span", { class: "quiet change" }, movement), " ", element("b", {}, figureOf(value))),
      element("span", { class: "bar", style: { "--colour": colour, width } }),
    ];
  };
  const items = [...known, ...rows.filter((one) => one.value === undefined)].map((nation) =>
    element("li", {}, element("a", { href: `#nations/${nation.id}` }, row(nation))),
  );
  return element("ol", { class: "ranking" }, items);
}

export function nationPanel(viewer, nation) {
  const { campaign, turn } = viewer;
  const { id } = nation;
  const page = campaign.frames[turn].pages[id];
  const charts = campaign.charts.filter((chart) => chart.nation === id || chart.lines.has(id));
  const places = viewer.featuresOf(id).sort((one, other) => one.name.localeCompare(other.name));
  const papers = id === campaign.reader && turn === campaign.last ? campaign.papers : [];
  const land = fold(counted(places.length, "place"), () => chips(places, (place) => viewer.showFeature(place)));
  const toMap = element("button", { onclick: () => viewer.showOnMap(places) }, "Show on the map");
  return [
    element(
      "div",
      { class: "heading back" },
      element("a", { href: "#nations" }, "‹ All nations"),
      places.length > 0 && element("div", { class: "chips" }, toMap),
    ),
    element(
      "div",
      { class: "banner", style: { "--colour": campaign.colourOf(id) } },
      element("h2", {}, campaign.nameOf(id, turn)),
      quiet(lifeOf(campaign, nation, turn)),
    ),
    page !== undefined && pageBody(campaign.page(page)),
    papers.map((paper) => fold(capitalised(paper.name), () => pageBody(campaign.page(paper.page)))),
    places.length > 0 && land,
    charts.length > 0 && chartGrid(viewer, charts, id, { alone: true }),
    titled("In the news", mentionList(viewer, nation.names)),
  ];
}

function lifeOf(campaign, { id, names, first, last }, turn) {
  const otherNames = names.filter((name) => name !== campaign.nameOf(id, turn));
  const remarks = [
    campaign.frames[turn].name,
    first > 0 && `first heard of: ${campaign.frames[first].name}`,
    last < campaign.last && `last heard of: ${campaign.frames[last].name}`,
    otherNames.length > 0 && `also called ${otherNames.join(", ")}`,
  ];
  return remarks.filter(Boolean).join(" · ");
}
