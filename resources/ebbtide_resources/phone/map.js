// Paints the map that the table has laid out. The television loads this too, so it keeps to what Chromium 68 has.

import { bar, el, icon } from "./elements.js";
import { face } from "./table.js";

// In less room than this, a token's ring says that it is in range.
const CAPTION_WIDTH = 40;

const units = (count) => `calc(${count} * var(--unit))`;

function placed(element, { left, top, width, height }) {
  Object.assign(element.style, { left: units(left), top: units(top), width: units(width), height: units(height) });
  return element;
}

function join({ start: [left, top], end: [x, y] }) {
  const line = placed(el("span.join"), { left, top, width: Math.hypot(x - left, y - top), height: 0 });
  line.style.transform = `rotate(${Math.atan2(y - top, x - left)}rad)`;
  return line;
}

function token({ token: one, face: box, bar: strip, caption }) {
  const isEnemy = one.side === "enemy";
  const likeness = one.side === "party" || one.portrait ? face(one) : el("span.face.foe", icon(isEnemy ? "foe" : "me"));
  if (one.initials && !one.portrait) likeness.textContent = one.initials;
  const disc = placed(el(`span.token.${one.side}.${one.up ? "up" : ""}.${one.standing ? "" : "down"}.${one.caption ? "reached" : ""}`, likeness, one.tag && el("b", one.tag)), box);
  disc.style.fontSize = units(box.width / 2);
  return [
    disc,
    placed(el(`span.health.${one.side}`, bar({ now: one.share, most: 1 })), strip),
    one.caption && caption.height > 0 && caption.width >= CAPTION_WIDTH && placed(el("span.caption", one.caption), caption),
  ];
}

function zone({ zone: one, rect, title, features, tokens }, way, tap) {
  const kind = `zone.${one.here ? "here" : ""}.${way.line ? "open" : ""}`;
  const ground = tap
    ? el(`button.${kind}`, { click: () => tap(way, one.name), "aria-label": way.line ? `Move to ${way.aloud}` : way.aloud, "data-key": `zone ${one.name}` })
    : el(`div.${kind}`, { role: "img", "aria-label": way.aloud });
  const labels = one.features.map(({ name, spent }) => (spent ? `${name} (spent)` : name));
  return [
    placed(ground, rect),
    el(
      "div.contents",
      { "aria-hidden": "true" },
      placed(el("span.line", el("span", el("b", one.name), one.note && el("small", ` ${one.note}`))), title),
      features.height > 0 && placed(el("span.line", el("span", el("small", labels.join(" · ")))), features),
      tokens.map(token),
    ),
  ];
}

/** With `tap`, each zone is a button. `fitMap` must follow, once it is on the page. */
export function map({ drawing, scale, picture, ways }, tap) {
  const { frame, zones, joins } = drawing;
  const area = ({ rect }) => rect.width * rect.height;
  // A zone that is drawn inside another lies on top of it.
  const largestFirst = zones.map((one, at) => [one, ways[at]]).sort(([one], [other]) => (picture ? area(other) - area(one) : 0) || one.zone.id - other.zone.id);
  const board = el(
    `div.board.${picture ? "pictured" : ""}`,
    { "data-width": frame.width, "data-height": frame.height },
    picture && placed(el("img", { src: `picture/${picture}`, alt: "" }), frame),
    joins.map(join),
    largestFirst.map(([one, way]) => zone(one, way, tap)),
  );
  placed(board, frame).style.fontSize = units(13 * scale);
  return el("div.map", { role: "group", "aria-label": "Map" }, board);
}

/** Scale the map to its holder's width, and to its height too if that `isFixed`. */
export function fitMap(isFixed) {
  const board = document.querySelector(".board");
  if (!board) return;
  const { clientWidth, clientHeight } = board.parentElement;
  const unit = Math.min(clientWidth / board.dataset.width, (isFixed ? clientHeight : window.innerHeight * 0.8) / board.dataset.height);
  board.style.setProperty("--unit", `${unit}px`);
}
