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
  const side = view.fight ? [section("Turn order", order(view.fight.order))] : found.map(([title, pairs]) => section(title, goods(pairs)));
  return [side.length > 0 && el("aside", side), section("The party", party(view.party))];
}

follow((view) => {
  draw("head", view, () => view && head(view));
  draw("page", view, () => view && page(view));
  // Nobody is there to scroll a long order.
  const up = document.querySelector("ol [aria-current]");
  if (up) up.scrollIntoView({ block: "center" });
});
