// A turn's update: the moderator's story, the gazette, and the reports that the reader may see.

import { element, fold, quiet, swatch, titled } from "./dom.js";
import { nationsTable } from "./nations.js";
import { pageBody } from "./pages.js";
import { storyOf } from "./story.js";

export function updatePanel(viewer) {
  const { campaign, turn } = viewer;
  const isEdited = turn > 0 && !campaign.frames[turn].news;
  const { name, news } = campaign.frames[isEdited ? turn - 1 : turn];
  const words = (text) => text && element("p", { class: "story plain" }, text);
  return element(
    "article",
    { class: "news" },
    element("p", { class: "kicker" }, campaign.name),
    element("h2", {}, name),
    isEdited && quiet("The game has changed since this update. The map and the nations show it as it stands."),
    turn === 0 && words(campaign.story),
    news ? newsOf(viewer, news) : quiet("The game has not started."),
    turn === campaign.last && titled("The end", words(campaign.ending)),
    element("p", { class: "quiet colophon" }, `${campaign.game}. ${campaign.credit} Made by Turnkeeper.`),
  );
}

function newsOf(viewer, { update, gazette, reports, hidden }) {
  const { campaign, turn } = viewer;
  const body = (number) => pageBody(campaign.page(number));
  const reportBody = ({ report, ledger }) => [body(report), fold("Every line of the ledger", () => body(ledger))];
  const title = ({ nation }) => [swatch(campaign.colourOf(nation)), " ", campaign.nameOf(nation, turn)];
  const foldedUp = (one) => fold(title(one), () => reportBody(one));
  const own = reports.find((one) => one.nation === campaign.reader);
  return [
    storyOf(viewer, update),
    update.length > 0 && element("h2", { class: "gazette" }, "The gazette"),
    body(gazette),
    own && titled("Your report", reportBody(own)),
    !own && reports.length > 0 && titled("Reports", reports.map(foldedUp)),
    hidden !== null && fold("Told to no player", () => body(hidden)),
    !update.some((passage) => passage.kind === "stats") && nationsTable(viewer),
  ];
}
