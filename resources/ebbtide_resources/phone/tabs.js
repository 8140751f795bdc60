// What each tab of a player's page shows. `page` is the page's own state, and what its buttons can do.

import { capital, el, icon, section } from "./elements.js";
import { map } from "./map.js";
import { blocks, chips, goods, handout, happenings, order, party, trauma } from "./table.js";

// No more buttons than this stand above the folds.
const MOST_LEADING = 7;
const FEWEST_RESULTS = 3;

function moveButton(move, view, page) {
  const barred = view.mode === "watch" ? "This seat only watches." : move.barred;
  const done = `${move.title}${move.price ? `, for ${move.price}` : ""}: done.`;
  const click = () => (barred || !move.line ? page.tell(barred || move.words) : page.act("move", { line: move.line }, done));
  const note = move.barred || move.note;
  return el(
    `button.move.${move.kind || ""}`,
    { click, "aria-disabled": Boolean(barred || !move.line) && "true", "data-key": move.line || move.title },
    icon(move.motif),
    el("span.grow", el("b", move.title), note && el("small", note)),
    move.price && el(`span.price.${move.pool}`, move.price),
  );
}

const moves = (list, view, page) => list.length > 0 && el("div.moves", list.map((move) => moveButton(move, view, page)));

/** It stays open, or shut, when the page is drawn again. */
function fold(title, page, content) {
  const toggle = (event) => (event.target.open ? page.unfolded.add(title) : page.unfolded.delete(title));
  return content && el("details.fold", { open: page.unfolded.has(title), toggle }, el("summary", { "data-key": title }, title), content);
}

const explained = (pairs) =>
  el("ul.rows", pairs.map(([name, words]) => el("li", el("span", el("b", name), words && el("small.notes", words)))));

const myTrauma = ({ me, party: heroes }) => (heroes.find((hero) => hero.name === me.name) || {}).trauma;

export const momentInWords = ({ phase, hindrance }) =>
  hindrance || { acted: "You have taken your action.", waiting: "It is not your turn." }[phase] || "";

/** What has just happened, with the rest folded. The fold never cuts a move in two. */
function results(view, page) {
  let cut = Math.max(0, view.results.length - FEWEST_RESULTS);
  while (cut && !view.results[cut].starts_move) cut -= 1;
  const earlier = view.results.slice(0, cut);
  const latest = view.results.length > 0 && section("What happened", happenings(view.results.slice(cut)));
  return [latest, earlier.length > 0 && fold("Earlier", page, happenings(earlier))];
}

function me(view, page) {
  const { me: sheet, moment } = view;
  const { Goods, "Between fights": between, Actions = [], ...others } = sheet.moves;
  const groups = Object.entries({ Actions, Powers: sheet.powers, ...others });
  const fits = (move) => move.line && !move.barred && move.fits.includes(moment.phase);
  const leading = groups.flatMap(([, list]) => list.filter(fits)).slice(0, MOST_LEADING);
  const end = moment.end_turn ? [{ title: "End my turn", line: moment.end_turn, motif: "next", kind: "end" }] : [];
  const does = sheet.marks.filter((mark) => mark.does).map((mark) => [mark.name, mark.does]);
  const standing = momentInWords(moment);
  return [
    standing && el(`p.moment.${moment.phase}`, standing),
    el("div.chips", chips(sheet.marks), trauma(myTrauma(view))),
    moves(moment.phase === "turn" ? [...leading, ...end] : [...end, ...leading], view, page),
    view.map && el("a.row", { href: "#fight" }, `Map and moving · ${view.map.words[1] || ""}`),
    sheet.shop && el("a.row", { href: "#gear" }, `${sheet.shop.name} is open`),
    results(view, page),
    groups.map(([title, list]) => fold(title, page, moves(list.filter((move) => !leading.includes(move)), view, page))),
    does.length > 0 && fold("What is on you", page, explained(does)),
  ];
}

function whereabouts(view, page) {
  const tap = ({ line, barred, aloud }, name) => {
    if (view.mode === "watch") page.tell("This seat only watches.");
    else if (line) page.act("move", { line }, `Move to ${name}: done.`);
    else page.tell(barred || aloud);
  };
  return view.map && [map(view.map, tap), view.map.words.map((words) => el("p.reach", words))];
}

const fight = (view, page) => [
  whereabouts(view, page),
  view.fight ? section(`Round ${view.fight.round}`, order(view)) : el("p.dim", "There is no fight. When one starts, the turn order is here."),
  section("The party", party(view)),
];

/** What it does stays in sight, and what can be done with it is folded. */
function belonging({ key, title, does, buttons }, view, page) {
  const id = `item ${key}`;
  const toggle = (event) => (event.target.open ? page.unfolded.add(id) : page.unfolded.delete(id));
  const summary = el("summary", { "data-key": id }, el("span", title, does && el("small.notes", does)));
  return el("details.fold.belonging", { open: page.unfolded.has(id), toggle }, summary, moves(buttons, view, page));
}

/** A ware that they cannot buy still says what it does. */
function shop({ name, text, means, wares }, view, page) {
  const ware = (one) => moveButton({ ...one, title: `Buy ${one.title}`, barred: one.barred && `${one.words} ${one.barred}`.trim() }, view, page);
  return section(name, [text && el("p.notes", text), el("p.dim", `You have: ${means}. The stash pays the rest.`), el("div.moves.wares", wares.map(ware))]);
}

function gear(view, page) {
  const { me: sheet, stash, loot } = view;
  const coins = Object.entries(sheet.purse).filter(([name]) => !sheet.belongings.some((one) => one.key === name));
  const carried = [coins.length > 0 && goods(coins), ...sheet.belongings.map((one) => belonging(one, view, page))].filter(Boolean);
  const stats = [...sheet.figures, ...Object.entries(sheet.stats)];
  const theme = (name) =>
    el("button", { click: () => page.setTheme(name), "aria-pressed": String(name === page.theme), "data-key": `theme ${name}` }, capital(name || "automatic"));
  return [
    section("You carry", carried.length ? carried : el("p.dim", "Nothing yet.")),
    sheet.shop && shop(sheet.shop, view, page),
    loot.length > 0 && section("Just found", goods(loot)),
    section("The party's stash", stash.length ? goods(stash) : el("p.dim", "It is empty.")),
    ["Goods", "Between fights"].map((title) => fold(title, page, moves(sheet.moves[title] || [], view, page))),
    Object.entries(sheet.lists).map(([title, rows]) => section(title, explained(rows))),
    stats.length > 0 && section("Stats", goods(stats)),
    sheet.powers.length > 0 && section("Your powers in full", explained(sheet.powers.map((one) => [one.title, one.words]))),
    sheet.notes && section("Notes", el("p.notes", sheet.notes)),
    section("Theme", el("div.buttons", ["", "dark", "light"].map(theme))),
  ];
}

const addressOf = (title) => `#story/${encodeURIComponent(title)}`;

function story({ handouts, showing }, { reading, fetched }) {
  // A link names a note as its file does, and may go on to a heading.
  const linkTo = (link) => {
    const names = [link, link.replace(/#[^#]*$/, ""), link.split("#")[0]].flatMap((name) => [name, name.replace(/\.md$/, "")]);
    const title = names.find((name) => handouts.includes(name));
    return title && addressOf(title);
  };
  const fetching = el("p.dim", "Fetching…");
  if (reading) {
    const note = fetched && el("article.handout", el("h3", fetched.title), blocks(fetched.blocks, linkTo));
    const gone = !handouts.includes(reading) && el("p.dim", "That handout is not shared.");
    return [el("a.row", { href: "#story" }, "‹ All handouts"), gone || note || fetching];
  }
  const rowFor = (title) => el("a.row", { href: addressOf(title) }, title);
  const earlier = fetched ? fetched.earlier : [];
  const listed = handouts.filter((title) => !earlier.includes(title)).sort(new Intl.Collator().compare).map(rowFor);
  const recap = fetched && el("article.handout", blocks(fetched.blocks, linkTo));
  return [
    showing && section("On the screen", handout(showing, linkTo)),
    section("Handouts", listed.length ? el("div.moves", listed) : el("p.dim", "What the GM shares will be here.")),
    section(fetched ? `Recap of game session ${fetched.session}` : "Recap", recap || fetching),
    earlier.length > 0 && section("Earlier game sessions", el("div.moves", earlier.map(rowFor))),
  ];
}

// For each tab: the `data` that it shows, and how to `draw` it.
export const TABS = {
  me: { data: (view) => [view.me, view.mode, view.moment, view.results, myTrauma(view), view.map && view.map.words], draw: me },
  fight: { data: (view) => [view.fight, view.party, view.map, view.mode], draw: fight },
  gear: { data: (view, page) => [view.me, view.stash, view.loot, view.mode, page.theme], draw: gear },
  story: { data: (view, page) => [view.handouts, view.showing, page.reading, page.fetched], draw: story },
};
