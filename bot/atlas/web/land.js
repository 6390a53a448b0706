// The outlines of a map's places, ready to draw and to point at. They are made once for each revision of the map.

import { areaOf, boxAround, overlap } from "./camera.js";
import { polygonPath } from "./symbols.js";

const landsMade = new Map();
const ruler = document.createElement("canvas").getContext("2d");

export const holds = (path, point) => ruler.isPointInPath(path, ...point, "evenodd");

export function landOf(campaign, number, backdropLoaded) {
  if (!landsMade.has(number)) landsMade.set(number, madeLand(campaign, campaign.shelf[number], backdropLoaded));
  return landsMade.get(number);
}

function madeLand(campaign, { places, scenery, step, backdrop }, backdropLoaded) {
  const outline = (number) => campaign.shelf[number].map((ring) => cornersOf(ring, step));
  const shapes = campaign.takeAll(places).map((place) => ({ place, ...shapeOf(outline(place.outline), place.point) }));
  const dry = shapes.filter((shape) => !shape.place.sea);
  for (const shape of shapes) {
    const { depth, point } = shape.place;
    const under = (other) => other.place.depth < depth && overlap(other.extent, shape.box) && holds(other.path, point);
    shape.onTop = dry.some(under);
  }
  const sides = dry.map((shape) => Math.sqrt(areaOf(shape.box))).sort((one, other) => one - other);
  return {
    shapes: new Map(shapes.map(({ place, ...shape }) => [place.id, shape])),
    scenery: shapeOf(outline(scenery), [0, 0]).path,
    usualSide: sides[Math.floor(sides.length / 2)] ?? 1,
    backdrop: backdrop === null ? null : imageOf(campaign.shelf[backdrop], backdropLoaded),
  };
}

function cornersOf(ring, step) {
  const corners = [];
  for (let at = 0, x = 0, y = 0; at < ring.length; at += 2) {
    x += ring[at];
    y += ring[at + 1];
    corners.push([x * step, y * step]);
  }
  return corners;
}

/** A place's path. `extent` bounds all of it, and `box` the part that its point is in: it may have far-off islands. */
function shapeOf(rings, [x, y]) {
  const path = new Path2D();
  rings.forEach((ring) => path.addPath(polygonPath(ring)));
  const dot = [x - 1, y - 1, x + 1, y + 1];
  const boxes = rings.map(boxAround).sort((one, other) => areaOf(other) - areaOf(one));
  const box = boxes.find((one) => overlap(one, dot)) ?? dot;
  return { path, box, extent: rings.length ? boxAround(rings.flat()) : dot };
}

function imageOf(address, loaded) {
  const image = new Image();
  image.addEventListener("load", loaded);
  image.src = address;
  return image;
}
