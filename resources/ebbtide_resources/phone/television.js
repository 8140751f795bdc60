// The player screen, for a television's browser.

import { draw, el, section } from "./elements.js";
import { follow } from "./link.js";
import { goods, handout, order, party, rollsInWords } from "./table.js";

function head({ campaign, session, fight, rolls }) {
  const up = fight && fight.order.find((turn) => turn.up);
  return [
    el("h1", fight ? [`Round ${fight.round}`, up && el("span.accent", ` · ${up.name} is up`)] : campaign),
    el("p.dim", rollsInWords(rolls).join(" · ") || `Game session ${session}`),
  ];
}

function page(view) {
  if (view.showing) return handout(view.showing);
  const found = [["Just found", view.loot], ["The stash", view.stash]].filter(([, pairs]) => pairs.length);
  const side = view.fight ? [section("Turn order", order(view))] : found.map(([title, pairs]) => section(title, goods(pairs)));
  return [side.length > 0 && el("aside", side), section("The party", party(view))];
}

// Nobody is there to scroll, so the type shrinks until all fits, and a long order keeps to whoever is up.
function fit() {
  const overflows = (part) => part.scrollHeight > part.clientHeight + 1;
  for (let percent = 100; percent >= 60; percent -= 4) {
    document.documentElement.style.setProperty("--fit", percent / 100);
    if (![...document.querySelectorAll("#page > :not(aside)")].some(overflows)) break;
  }
  const up = document.querySelector("ol [aria-current]");
  if (up) up.scrollIntoView({ block: "center" });
}

window.addEventListener("resize", fit);
document.addEventListener("load", fit, true);
document.fonts.addEventListener("loadingdone", fit);
follow((view) => {
  draw("head", view, () => view && head(view));
  draw("page", view, () => view && page(view));
  fit();
});
