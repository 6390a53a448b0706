// What is written on a map of places: nations' names from afar, and places' names and forces from nearer.

import { areaOf, clamp } from "./camera.js";
import { mapColours } from "./colours.js";
import { SERIF } from "./lettering.js";
import { drawCounters, drawSymbol } from "./symbols.js";

export const CAPITAL = "#ffd54a";
export const BATTLE = "#f04a2a";

// How wide the usual place is on the screen, in pixels, when each appears.
const NAMES_FROM = 46;
const COUNTERS_FROM = 26;

export function labelPlaces(lettering, camera, scene, shown, selected) {
  const side = scene.land.usualSide * camera.scale;
  const importance = (place) => {
    if (place === selected) return 4;
    if (place.look.capital) return place.sea ? 2 : 3;
    return place.sea ? 0 : 1;
  };
  const places = shown.filter((place) => !place.partOf);
  places.sort((one, other) => importance(other) - importance(one) || areaOf(other.box) - areaOf(one.box));
  const near = side >= NAMES_FROM;
  const at = (place, down) => {
    const [x, y] = camera.toScreen(place.point);
    return [x, y + down];
  };

  for (const place of places) drawSigns(lettering, place.look, at(place, near ? -14 : -7), near ? 5.5 : 4);
  if (selected) nameAPlace(lettering, selected, at(selected, 0), camera.scale, true);
  if (!near) nameNations(lettering, camera, scene);
  for (const place of places) {
    const isVast = !place.look.colour && Math.sqrt(areaOf(place.box)) * camera.scale > 2 * NAMES_FROM;
    if (place !== selected && (near || isVast)) nameAPlace(lettering, place, at(place, 0), camera.scale, false);
    if (place.look.forces && side >= COUNTERS_FROM)
      drawCounters(lettering, place.look.forces, at(place, near ? 15 : 7));
    const below = near && place.look.forces ? 31 : 14;
    if (place.look.landmarks) nameLandmarks(lettering, place.look, at(place, below), near);
  }
}

/** Name a place's landmarks. From afar, or where there is no room, they are only a dot. */
function nameLandmarks(lettering, { landmarks }, at, near) {
  const { ink, halo } = mapColours();
  const style = { size: 10, weight: 700, ink, halo };
  if (!near || !lettering.write(`● ${landmarks.join(", ")}`, at, style)) lettering.write("●", at, style);
}

function drawSigns(lettering, { capital, battle }, [x, y], radius) {
  const signs = [capital && ["star", CAPITAL], battle && ["battle", BATTLE]].filter(Boolean);
  signs.forEach(([symbol, colour], index) => {
    const at = [x + (index - (signs.length - 1) / 2) * radius * 2.8, y];
    lettering.claim(at, radius * 2.4, radius * 2.4, { always: true });
    drawSymbol(lettering.context, symbol, at, radius, colour);
  });
}

function nameAPlace(lettering, place, at, scale, always) {
  const { ink, halo, sea, seaInk } = mapColours();
  const style = place.sea
    ? { size: 12.5, weight: "italic 400", family: SERIF, ink: seaInk, halo: `${sea}d9`, always }
    : { size: 11.5, weight: always || place.look.capital ? 700 : 500, ink, halo, always };
  const fits = lettering.widthOf(place.name, style) < (place.box[2] - place.box[0]) * scale * 1.25;
  if (always || fits) lettering.write(place.name, at, style);
}

/** Name the nations, the largest first, each on the place that is nearest to the middle of its land and has room. */
function nameNations(lettering, camera, scene) {
  const realms = new Map();
  for (const place of scene.features.filter((one) => one.facts.owner !== undefined && !one.sea)) {
    if (!realms.has(place.facts.owner)) realms.set(place.facts.owner, { places: [], area: 0, x: 0, y: 0 });
    const realm = realms.get(place.facts.owner);
    const area = areaOf(place.box);
    realm.places.push(place);
    realm.area += area;
    realm.x += place.point[0] * area;
    realm.y += place.point[1] * area;
  }
  const { ink, halo } = mapColours();
  for (const [owner, { places, area, x, y }] of [...realms].sort((one, other) => other[1].area - one[1].area)) {
    const distance = ({ point }) => Math.hypot(point[0] - x / area, point[1] - y / area);
    const size = clamp(Math.sqrt(area) * camera.scale * 0.1, 11, 19);
    const style = { size, weight: 700, family: SERIF, ink, halo };
    const spots = places.sort((one, other) => distance(one) - distance(other)).slice(0, 5);
    const tryAt = ([across, down]) => lettering.write(scene.nameOf(owner), [across, down + size / 2], style);
    spots.some((place) => tryAt(camera.toScreen(place.point)));
  }
}
