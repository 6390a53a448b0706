// A game's own map, of scenery, areas, routes, markers and captions: see rules/core/maps/pictures.py.

import { boxAround, clamp } from "./camera.js";
import { blend, isDark, legible, lightness } from "./colours.js";
import { holds } from "./land.js";
import { Lettering, SERIF } from "./lettering.js";
import { drawLine, drawSymbol, polygonPath } from "./symbols.js";
import { capitalised } from "./words.js";

const FINGER = 16;
const LANE = 3.5;
const NIGHTFALL = "#10151d";

export class ShapesScene {
  constructor(map, campaign, legend) {
    Object.assign(this, { map, legend });
    const shapes = campaign.takeAll(campaign.shelf[map.shapes]);
    const patches = map.scenery ? campaign.takeAll(campaign.shelf[map.scenery.patches]) : [];
    this.patches = patches.map((patch) => ({ ...patch, path: polygonPath(campaign.shelf[patch.outline]) }));
    const ofKind = (kind) => shapes.filter((shape) => shape.kind === kind);
    this.routes = inLanes(ofKind("Route"));
    this.captions = ofKind("Caption").map((shape) => this.#spot(shape, shape.text));
    this.markers = ofKind("Marker").map((shape) => this.#spot(shape, shape.label));
    this.areas = ofKind("Area")
      .filter((shape) => shape.outline)
      .map((shape) => this.#area(shape));
    this.features = [...this.markers, ...this.captions, ...this.areas];
  }

  #meaning({ colour, symbol = "area" }) {
    return this.legend.find((key) => key.colour === colour && key.symbol === symbol)?.label ?? "";
  }

  /** A shape as something to tap. What has no label goes by its entry in the key. */
  #feature(shape, label, point, box) {
    const meaning = capitalised(this.#meaning(shape));
    const name = label || meaning || this.#meaning({ colour: shape.colour });
    return { ...shape, id: `${label}@${point}`, name, unnamed: !label, meaning: label ? meaning : "", point, box };
  }

  #spot(shape, label = "") {
    const [x, y] = shape.at;
    const reach = Math.max(...this.map.size) / 24;
    return this.#feature(shape, label, shape.at, [x - reach, y - reach, x + reach, y + reach]);
  }

  #area(shape) {
    const box = boxAround(shape.outline);
    const middle = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
    const isCell = shape.outline.length === 4 && shape.outline.every(([x]) => x === box[0] || x === box[2]);
    return { ...this.#feature(shape, shape.label ?? "", middle, box), path: polygonPath(shape.outline), isCell };
  }

  get #onDark() {
    return isDark() || lightness(this.map.background) < 0.4;
  }

  /** A fill as it is shown: that of a map that was made for paper is dimmed in the dark theme. */
  #ground(colour) {
    if (!isDark() || lightness(this.map.background) < 0.4) return colour;
    if (colour === this.map.background) return blend(colour, NIGHTFALL, 0.96);
    // A pale colour is first deepened, or all would dim to the same grey.
    const deepening = clamp(0.3 / (1 - lightness(colour)), 1, 2.2);
    return blend(blend("#ffffff", colour, deepening), NIGHTFALL, 0.64);
  }

  get keys() {
    const grounds = [...this.areas, ...this.patches];
    const isGround = (key) => key.symbol === "area" && grounds.some(({ colour }) => colour === key.colour);
    const shownAs = (key) => (isGround(key) ? this.#ground(key.colour) : legible(key.colour, this.#onDark));
    return this.legend.map((key) => ({ ...key, colour: shownAs(key) }));
  }

  /** The nearest marker or caption under a finger; else the area there, which may go by a caption on it. */
  featureAt([x, y], camera) {
    const distance = (feature) => {
      const [across, down] = camera.toScreen(feature.point);
      return Math.hypot(across - x, down - y);
    };
    const nearest = (features) => features.sort((one, other) => distance(one) - distance(other))[0];
    const spot = nearest([...this.markers, ...this.captions].filter((one) => one.name && distance(one) < FINGER));
    const under = this.areas.filter((one) => holds(one.path, camera.toMap([x, y])));
    const area = under.findLast((one) => one.name) ?? under.at(-1);
    if (spot || !area?.unnamed) return spot ?? area;
    return nearest(this.captions.filter((one) => holds(area.path, one.point))) ?? (area.name ? area : undefined);
  }

  /** The area that a marker stands in, or the markers that stand in an area. */
  companionsOf(feature) {
    const around = feature.path ? this.markers.filter((one) => holds(feature.path, one.point)) : [];
    const under = feature.path ? [] : this.areas.filter((one) => holds(one.path, feature.point));
    return [...around, ...under].filter((one) => !one.unnamed);
  }

  draw(context, camera, { selected, hovered } = {}) {
    const ink = this.#onDark ? "#f1eee6" : "#211e18";
    context.fillStyle = this.#ground(this.map.scenery?.colour ?? this.map.background);
    context.fillRect(0, 0, camera.width, camera.height);
    context.lineJoin = "round";
    if (this.map.scenery) camera.inMapUnits(context, () => this.#drawScenery(context, camera.scale));
    camera.inMapUnits(context, () => this.#drawAreas(context, camera.scale, ink, [selected, hovered]));
    for (const { start, end, colour, dashed, width, lane } of this.routes) {
      const heading = Math.atan2(end[1] - start[1], end[0] - start[0]);
      const aside = ([x, y]) => [x - lane * Math.sin(heading), y + lane * Math.cos(heading)];
      const ends = [start, end].map((point) => aside(camera.toScreen(point)));
      drawLine(context, ...ends, legible(colour, this.#onDark), dashed, width);
    }
    const lettering = new Lettering(context, camera);
    const spacing = camera.scale * Math.sqrt((this.map.size[0] * this.map.size[1]) / this.markers.length);
    const radius = clamp(spacing * 0.07, 3, 7);
    for (const { point, symbol, size, colour } of this.markers) {
      drawSymbol(context, symbol, camera.toScreen(point), radius * size, legible(colour, this.#onDark));
      lettering.claim(camera.toScreen(point), radius * size * 2, radius * size * 2, { always: true });
    }
    for (const spot of [selected, hovered].filter((one) => one?.kind === "Marker")) {
      drawSymbol(context, "ring", camera.toScreen(spot.point), radius * spot.size * 1.4 + 7, ink);
    }
    this.#drawWords(lettering, camera, radius, { ink, halo: this.#onDark ? "#0e1116b3" : "#ffffffb3" });
  }

  #drawScenery(context, scale) {
    context.translate(...this.map.scenery.origin.map((axis) => -axis));
    context.lineWidth = 1 / scale;
    for (const { path, colour, edge } of this.patches) {
      context.fillStyle = this.#ground(colour);
      context.fill(path);
      if (!edge) continue;
      // A border keeps its colour in the dark, where fills are hard to tell apart. A pale line is dimmed like them.
      context.strokeStyle = lightness(edge) > 0.8 ? this.#ground(edge) : edge;
      context.stroke(path);
    }
  }

  #drawAreas(context, scale, ink, outlined) {
    context.lineWidth = 1 / scale;
    for (const area of this.areas) {
      context.fillStyle = this.#ground(area.colour);
      context.strokeStyle = blend(this.#ground(area.colour), ink, 0.2);
      context.fill(area.path);
      context.stroke(area.path);
    }
    context.strokeStyle = ink;
    context.lineWidth = 2 / scale;
    outlined.filter((one) => one?.path).forEach((area) => context.stroke(area.path));
  }

  #drawWords(lettering, camera, radius, inks) {
    for (const caption of this.captions) {
      const [x, y] = camera.toScreen(caption.point);
      const style = { size: 14, weight: 700, family: SERIF, ...inks };
      [0, -10, 10].some((down) => lettering.write(caption.name, [x, y + down], style));
    }
    const markers = this.markers.filter((one) => !one.unnamed).sort((one, other) => other.size - one.size);
    const labelled = markers.map((marker) => {
      const style = marker.size < 1 ? { size: 11, weight: 400, ...inks } : { size: 12, weight: 600, ...inks };
      const [x, y] = camera.toScreen(marker.point);
      const across = lettering.widthOf(marker.name, style) / 2 + 4 + radius * marker.size;
      const down = 9 + radius * marker.size;
      const sides = x + 2 * across < camera.width ? [x + across, x - across] : [x - across, x + across];
      const spots = [...sides.map((side) => [side, y]), [x, y + down], [x, y - down]];
      return [marker, spots.find((at) => lettering.write(marker.name, at, style))];
    });
    for (const area of this.areas.filter((one) => !one.unnamed)) {
      const style = { size: 11, ink: `${inks.ink}b0` };
      const width = lettering.widthOf(area.name, style);
      const [left, top] = camera.toScreen(area.box);
      const at = area.isCell ? [left + width / 2 + 5, top + 11] : camera.toScreen(area.point);
      if (width + 22 < (area.box[2] - area.box[0]) * camera.scale) lettering.write(area.name, at, style);
    }
    // Notes are for a closer look.
    if (camera.scale < camera.fitting * 1.8) return;
    for (const [{ note }, at] of labelled) {
      if (note && at) lettering.write(note, [at[0], at[1] + 13], { size: 10.5, ...inks, ink: `${inks.ink}b0` });
    }
  }
}

/** The routes, each with its `lane`, so that unlike ones between the same two points run side by side. */
function inLanes(routes) {
  const roads = new Map();
  for (const route of routes) {
    const [start, end] = [route.start, route.end].sort();
    const key = `${start} ${end}`;
    if (!roads.has(key)) roads.set(key, new Map());
    roads.get(key).set(`${route.colour} ${route.dashed}`, { ...route, start, end });
  }
  return [...roads.values()].flatMap((road) =>
    [...road.values()].map((route, index) => ({ ...route, lane: (index - (road.size - 1) / 2) * LANE })),
  );
}
