// A map of places with owners and forces. Like `ShapesScene`, it has `features`, `keys`, `featureAt` and `draw`.

import { overlap } from "./camera.js";
import { blend, mapColours } from "./colours.js";
import { holds } from "./land.js";
import { Lettering } from "./lettering.js";
import { BATTLE, CAPITAL, labelPlaces } from "./place-labels.js";
import { drawArrow, drawLine } from "./symbols.js";

const TERRAIN_TINTS = new Map([
  ["plains", "#cfd89a"],
  ["forest", "#7fae76"],
  ["hills", "#c9ab78"],
  ["mountains", "#988d86"],
  ["desert", "#f0d28a"],
]);

export class PlacesScene {
  /** `nameOf` gives a nation's name. `links` are pairs of places to join with a line. */
  constructor(map, land, places, { legend, nameOf, links = [] }) {
    Object.assign(this, { map, land, legend, nameOf, links });
    this.features = places.map((place) => ({ ...place, ...land.shapes.get(place.id) }));
    this.features.sort((one, other) => one.depth - other.depth);
    this.byId = new Map(this.features.map((place) => [place.id, place]));
  }

  get backdrop() {
    return this.land.backdrop;
  }

  get keys() {
    const any = (mark) => this.features.some((place) => place.look[mark]);
    const signs = [
      any("capital") && { label: "Capital", symbol: "star", colour: CAPITAL },
      any("battle") && { label: "Battle this turn", symbol: "battle", colour: BATTLE },
      any("changed") && { label: "Striped: changed hands", symbol: "dashes", colour: "#8b929c" },
      any("fogged") && { label: "Out of sight", symbol: "area", colour: mapColours().fog },
    ];
    return [...this.legend, ...signs.filter(Boolean)];
  }

  featureAt(at, camera) {
    const point = camera.toMap(at);
    const dot = [point[0] - 1, point[1] - 1, point[0] + 1, point[1] + 1];
    const hits = this.features.filter((place) => overlap(place.extent, dot) && holds(place.path, point));
    return hits.findLast((place) => place.onTop || !place.sea) ?? hits.at(-1);
  }

  draw(context, camera, { selected, hovered, showBackdrop } = {}) {
    const colours = mapColours();
    const { visible } = camera;
    const shown = this.features.filter((place) => overlap(place.extent, visible));
    context.fillStyle = colours.margin;
    context.fillRect(0, 0, camera.width, camera.height);
    context.lineJoin = "round";
    camera.inMapUnits(context, () => {
      const brush = new Brush(context, camera.scale);
      context.beginPath();
      context.rect(0, 0, ...this.map.size);
      context.fillStyle = colours.sea;
      context.fill();
      context.clip();
      this.#drawGround(brush, shown, colours);
      if (showBackdrop && this.backdrop?.complete) this.#drawBackdrop(context, colours);
      if (selected) {
        const neighbours = (selected.borders ?? []).map((id) => this.byId.get(id)).filter((place) => !place.sea);
        neighbours.forEach((place) => brush.fill(place.path, colours.neighbour));
        this.#outline(brush, selected, colours);
      }
      if (hovered && !hovered.sea) brush.stroke(hovered.path, colours.highlight, 1.5);
    });
    const screenPoint = (id) => camera.toScreen(this.byId.get(id).point);
    for (const [start, end, colour] of this.map.marches) {
      drawArrow(context, screenPoint(start), screenPoint(end), blend(colour, colours.ink, 0.45));
    }
    for (const [start, end] of this.links) drawLine(context, screenPoint(start), screenPoint(end), colours.ink, true);
    labelPlaces(new Lettering(context, camera), camera, this, shown, selected);
  }

  #outline(brush, selected, colours) {
    for (const place of this.features.filter((one) => one === selected || one.partOf === selected.id)) {
      brush.stroke(place.path, colours.halo, 6);
      brush.stroke(place.path, colours.highlight, 2.5);
    }
  }

  #drawGround(brush, shown, colours) {
    const dry = shown.filter((place) => !place.sea);
    const drawSea = (place) => {
      brush.fill(place.path, fillOf(place, colours));
      brush.stroke(place.path, colours.seaLine, 1);
    };
    shown.filter((place) => place.sea && !place.onTop).forEach(drawSea);
    dry.forEach((place) => brush.stroke(place.path, colours.shallows, 9));
    brush.fill(this.land.scenery, colours.land);
    drawRealms(
      brush,
      dry.filter((place) => !place.onTop),
      colours,
    );
    shown.filter((place) => place.sea && place.onTop).forEach(drawSea);
    drawRealms(
      brush,
      dry.filter((place) => place.onTop),
      colours,
    );
  }

  #drawBackdrop(context, colours) {
    context.save();
    context.globalCompositeOperation = "multiply";
    context.globalAlpha = colours.dark ? 0.9 : 0.55;
    context.drawImage(this.backdrop, 0, 0, ...this.map.size);
    context.restore();
  }
}

/** Draw land. A realm's places are outlined and then filled, which leaves a line only round the whole. */
function drawRealms(brush, places, colours) {
  const realms = new Map([[undefined, []]]);
  for (const place of places) {
    if (!realms.has(place.look.colour)) realms.set(place.look.colour, []);
    realms.get(place.look.colour).push(place);
  }
  for (const [colour, held] of realms) {
    if (colour) held.forEach((place) => brush.stroke(place.path, blend(colour, colours.frontier, 0.6), 3));
    for (const place of held) {
      const fill = fillOf(place, colours);
      brush.fill(place.path, fill);
      brush.stroke(place.path, fill, 0.7);
      if (place.look.changed) brush.stripe(place);
    }
  }
  places.filter((place) => !place.partOf).forEach((place) => brush.stroke(place.path, colours.border, 0.6));
}

function fillOf({ sea, terrain = "", look }, colours) {
  const ground = sea ? colours.sea : colours.land;
  const tint = TERRAIN_TINTS.get(terrain.toLowerCase());
  let fill = ground;
  if (look.colour) fill = blend(look.colour, ground, sea ? 0.7 : 0.24);
  else if (tint && !sea) fill = blend(ground, tint, colours.dark ? 0.14 : 0.33);
  return look.fogged ? blend(fill, colours.fog, sea ? 0.25 : 0.6) : fill;
}

/** Draws in the map's units, with widths in the screen's. */
class Brush {
  constructor(context, scale) {
    Object.assign(this, { context, scale });
  }

  fill(path, colour) {
    this.context.fillStyle = colour;
    this.context.fill(path, "evenodd");
  }

  stroke(path, colour, width) {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width / this.scale;
    this.context.stroke(path);
  }

  stripe({ path, extent: [left, top, right, bottom] }) {
    const stripes = new Path2D();
    const gap = 9 / this.scale;
    for (let sum = Math.floor((left + top) / gap) * gap; sum < right + bottom; sum += gap) {
      stripes.moveTo(sum - top, top);
      stripes.lineTo(sum - bottom, bottom);
    }
    this.context.save();
    this.context.clip(path, "evenodd");
    this.stroke(stripes, "#ffffff59", 2.2);
    this.context.restore();
  }
}
