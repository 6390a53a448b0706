// Starting the page, and the keys that work anywhere on it.

import { readCampaign } from "./campaign.js";
import { watchTheme } from "./colours.js";
import { byId } from "./dom.js";
import { watchSearch } from "./search.js";
import { Viewer, WIDE_SCREEN } from "./viewer.js";

function watchKeys(viewer) {
  addEventListener("keydown", (event) => {
    if (event.metaKey || event.target.matches("input:not([type=range]), select")) return;
    if (event.key === "/") byId("search").focus();
    else if (event.key === "[" && !viewer.isEditing) viewer.timeline.step(-1);
    else if (event.key === "]" && !viewer.isEditing) viewer.timeline.step(1);
    else if (event.key === "Escape" && !byId("card").hidden) viewer.closeCard();
    else return;
    event.preventDefault();
  });
}

async function start() {
  const viewer = new Viewer(await readCampaign(byId("contents")));
  byId("edition").textContent = `${viewer.campaign.game} · ${viewer.campaign.edition}`;
  byId("waiting").hidden = true;
  byId("atlas").hidden = false;
  watchTheme(byId("theme"), () => viewer.refresh());
  watchSearch(viewer);
  watchKeys(viewer);
  addEventListener("hashchange", () => viewer.followAddress());
  WIDE_SCREEN.addEventListener("change", () => viewer.followAddress());
  viewer.followAddress();
}

start();
