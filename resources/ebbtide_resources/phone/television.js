// The player screen, for a television's browser. It keeps to what Chromium 68 has.

import { draw, el, section } from "./elements.js";
import { follow } from "./link.js";
import { fitMap, map } from "./map.js";
import { clocks, goods, handout, happenings, order, party } from "./table.js";

const PAGE_TIME = 20000;
const MOST_RESULTS = 10;
const RESULTS_UNDER_THE_MAP = 3;

let pageNumber = 0;
let pageTimer;
let showing;

function head({ campaign, session, fight }) {
  const up = fight && fight.order.find((turn) => turn.up);
  return [
    el("h1", fight ? [`Round ${fight.round}`, up && el("span.accent", ` · ${up.name} is up`)] : campaign),
    el("p.dim", `Game session ${session}`),
  ];
}

// A handout, or else the map, stands between the order and the party's HP.
function around(view) {
  const latest = view.results.filter((one) => one.is_latest).slice(-RESULTS_UNDER_THE_MAP);
  const centre = view.showing ? el("div.sheet", handout(view.showing)) : el("div.mapped", map(view.map), el("div.told", happenings(latest)));
  return [view.fight && el("aside.slim", section("Turn order", order(view))), centre, el("section.narrow", el("h2", "The party"), party(view))];
}

function page(view) {
  if (view.showing || view.map) return around(view);
  const found = [["Just found", view.loot], ["The stash", view.stash]].filter(([, pairs]) => pairs.length);
  const side = view.fight ? [section("Turn order", order(view))] : found.map(([title, pairs]) => section(title, goods(pairs)));
  const told = view.results.length > 0 && el("div.told", section("What happened", happenings(view.results.slice(-MOST_RESULTS))));
  return [side.length > 0 && el("aside", side), section("The party", party(view)), told];
}

// Nobody is there to scroll, so the party's type shrinks until all fits, and a long order keeps to whoever is up.
function fit() {
  const heroes = document.querySelector("#page > section");
  const isNarrow = heroes && heroes.classList.contains("narrow");
  for (let percent = 100; percent >= 48; percent -= 4) {
    // Beside a map or a handout, the pools go before the type gets small.
    if (isNarrow) heroes.classList.toggle("brief", percent < 92);
    document.documentElement.style.setProperty("--fit", percent / 100);
    if (!heroes || heroes.scrollHeight <= heroes.clientHeight + 1) break;
  }
  const up = document.querySelector("ol [aria-current]");
  if (up) up.scrollIntoView({ block: "center" });
  fitMap(true);
  turnPage(0);
}

// A handout runs on in columns as wide as the screen, and one is shown at a time.
function turnPage(by) {
  const sheet = document.querySelector(".handout");
  if (sheet) sheet.style.columnWidth = `${sheet.clientWidth}px`;
  const pages = sheet ? Math.round(sheet.scrollWidth / sheet.clientWidth) : 1;
  pageNumber = (pageNumber + by + pages) % pages;
  if (sheet) sheet.scrollLeft = pageNumber * sheet.getBoundingClientRect().width;
  draw("pages", [pageNumber, pages], () => pages > 1 && `Page ${pageNumber + 1} of ${pages}`);
  if (by) turnLater();
}

function turnLater() {
  clearTimeout(pageTimer);
  pageTimer = setTimeout(() => turnPage(1), PAGE_TIME);
}

window.addEventListener("resize", fit);
document.addEventListener("load", fit, true);
document.addEventListener("click", () => turnPage(1));
document.addEventListener("keydown", ({ key }) => turnPage({ ArrowRight: 1, ArrowLeft: -1 }[key] || 0));
document.fonts.addEventListener("loadingdone", fit);
follow((view) => {
  draw("head", view, () => view && head(view));
  draw("clocks", view && view.clocks, () => view && clocks(view.clocks));
  draw("page", view, () => view && page(view));
  const now = JSON.stringify(view && view.showing);
  if (now !== showing) {
    showing = now;
    pageNumber = 0;
    turnLater();
  }
  fit();
});
