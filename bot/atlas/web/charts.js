// Figures through the turns. Under each chart are its values in the turn that is pointed at.

import { clamp } from "./camera.js";
import { legible, spareColour } from "./colours.js";
import { element, fill, quiet, svgElement, swatch } from "./dom.js";
import { inBrief, inFull } from "./words.js";

const PLOT = { left: 38, right: 332, top: 8, bottom: 132, width: 340, height: 150 };
const MOST_LINES_NAMED = 10;

export function chartsPanel(viewer) {
  const { campaign } = viewer;
  const charts = campaign.charts.filter((chart) => [null, campaign.reader].includes(chart.nation));
  const title = element("h2", {}, "Charts");
  if (charts.length === 0) return [title, quiet("This edition has no figures to chart.")];
  return [title, chartGrid(viewer, charts, campaign.reader)];
}

/** The charts side by side. With `alone`, only that nation's line is named, and the rest are faint. */
export function chartGrid(viewer, charts, nation, { alone = false } = {}) {
  return element(
    "div",
    { class: "charts" },
    charts.map((chart) => chartFigure(viewer, chart, nation, alone)),
  );
}

function linesOf({ campaign, turn }, chart, nation, alone) {
  const lines = [...chart.lines].map(([key, values], index) => ({
    values,
    isOwn: key === nation,
    name: typeof key === "number" ? campaign.nameOf(key, turn) : key,
    colour: typeof key === "number" ? campaign.colourOf(key) : legible(spareColour(index)),
  }));
  const latest = (line) => line.values[turn] ?? -Number.MAX_VALUE;
  lines.sort((one, other) => latest(other) - latest(one));
  const isAlone = alone && chart.lines.has(nation);
  return lines.map((line, rank) => ({ ...line, isNamed: line.isOwn || (!isAlone && rank < MOST_LINES_NAMED) }));
}

function chartFigure(viewer, chart, nation, alone) {
  const { frames, last } = viewer.campaign;
  const lines = linesOf(viewer, chart, nation, alone);
  const named = lines.filter((line) => line.isNamed);
  const ticks = ticksFor(lines.flatMap((line) => Object.values(line.values)));
  const x = (turn) => PLOT.left + (PLOT.right - PLOT.left) * (last ? turn / last : 0.5);
  const y = (value) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (value - ticks[0])) / (ticks.at(-1) - ticks[0]);
  const when = element("span", { class: "quiet" });
  const cursor = svgElement("g");
  const readings = element("ul");

  const read = (turn) => {
    const known = named.filter((line) => line.values[turn] !== undefined);
    const dot = ({ values, colour }) =>
      svgElement("circle", { cx: x(turn), cy: y(values[turn]), r: 3.5, style: { "--colour": colour } });
    const reading = ({ name, values, colour }) =>
      element(
        "li",
        {},
        swatch(colour),
        element("span", { class: "name" }, name),
        element("b", {}, figureOf(values[turn])),
      );
    when.textContent = frames[turn].name;
    fill(cursor, svgElement("path", { class: "cursor", d: `M${x(turn)} ${PLOT.top}V${PLOT.bottom}` }), known.map(dot));
    fill(readings, named.map(reading));
  };
  const turnAt = (event) => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const across = ((event.clientX - left) / width) * PLOT.width;
    return clamp(Math.round(((across - PLOT.left) / (PLOT.right - PLOT.left)) * last), 0, last);
  };
  const plot = svgElement(
    "svg",
    {
      viewBox: `0 0 ${PLOT.width} ${PLOT.height}`,
      role: "img",
      "aria-label": `${chart.title}, by turn`,
      onpointermove: (event) => read(turnAt(event)),
      onpointerleave: () => read(viewer.turn),
      onclick: (event) => viewer.showTurn(turnAt(event)),
    },
    axes(frames, ticks, x, y),
    lines.filter((line) => !line.isNamed).map((line) => linePath(line, x, y)),
    named.map((line) => linePath(line, x, y)).reverse(),
    cursor,
  );
  read(viewer.turn);
  return element("figure", { class: "chart" }, element("figcaption", {}, chart.title, when), plot, readings);
}

export function figureOf(value) {
  if (value === undefined) return "–";
  return Math.abs(value) < 1e6 ? inFull(value) : inBrief(value);
}

/** A chart's line, which breaks where a turn has no value. */
function linePath({ values, colour, isNamed }, x, y) {
  const steps = values.map((value, turn) => `${turn - 1 in values ? "L" : "M"}${x(turn)} ${y(value)}h0`);
  return svgElement("path", {
    class: isNamed ? "line" : "line faint",
    d: steps.join(""),
    style: { "--colour": colour },
  });
}

function axes(frames, ticks, x, y) {
  const every = Math.max(roundStep((frames.length - 1) / 6), 1);
  const label = (words, across, down, anchor) =>
    svgElement("text", { x: across, y: down, "text-anchor": anchor }, words);
  return [
    ticks.map((tick) => [
      svgElement("path", { class: "grid", d: `M${PLOT.left} ${y(tick)}H${PLOT.right}` }),
      label(inBrief(tick), PLOT.left - 6, y(tick) + 4, "end"),
    ]),
    frames.map(
      ({ turn }, at) => turn !== null && turn % every === 0 && label(`${turn}`, x(at), PLOT.height - 2, "middle"),
    ),
  ];
}

/** The least of 1, 2, 5, 10, 20… that is no smaller. */
function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough || 1));
  return [1, 2, 5, 10].find((factor) => factor * power >= rough) * power;
}

function ticksFor(values) {
  const least = values.reduce((one, other) => Math.min(one, other), 0);
  const most = values.reduce((one, other) => Math.max(one, other), 0);
  const step = Math.max(roundStep((most - least) / 5), values.every(Number.isInteger) ? 1 : 0);
  const first = Math.floor(least / step);
  const count = Math.max(Math.ceil(most / step) - first, 1);
  // Adding 0 turns -0 into 0.
  return Array.from({ length: count + 1 }, (_, index) => (first + index) * step + 0);
}
