// A player's page. It knows no rule: it draws the view, and sends the line that the view gave each button.

import { capital, draw, el, icon, section } from "./elements.js";
import { follow, isLive, send } from "./link.js";
import { promptCard } from "./prompt.js";
import { blocks, chips, dice, face, goods, handout, order, party, points, rollsInWords, trauma } from "./table.js";

// A second tap this soon is the same tap, even if something else has come under the finger.
const DOUBLE_TAP = 350;
const NOTICE = 6000;

let view = null;
let tab = "me";
let story = null;
let noticeTimer;

function tell(words, isRefusal) {
  const notice = document.getElementById("notice");
  notice.textContent = words;
  notice.className = isRefusal ? "refusal" : "";
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.textContent = ""), NOTICE);
}

/** `done` is said if the move is made at once, and nothing else has been. */
async function act(route, parts, done) {
  const { classList } = document.body;
  if (classList.contains("sending")) return;
  if (!isLive) return tell("Nothing was sent, as you are cut off.", true);
  classList.add("sending");
  tell("");
  const [refusal] = await Promise.all([send(route, parts), new Promise((resume) => setTimeout(resume, DOUBLE_TAP))]);
  classList.remove("sending");
  if (refusal) tell(refusal, true);
  else if (done && view && !view.prompt && !document.getElementById("notice").textContent) tell(done);
}

function turnInWords({ fight, me, mode }) {
  if (!fight) return mode === "watch" ? "Watching" : [me.species, `Tier ${me.tier}`].filter(Boolean).join(" · ");
  const turns = fight.order.filter((turn) => turn.standing || turn.up);
  const up = turns.findIndex((turn) => turn.up);
  const isMine = (turn) => turn.side === "party" && turn.name === me.name;
  if (up < 0) return view.next === me.name ? "You're next" : `Round ${fight.round}`;
  if (isMine(turns[up])) return "Your turn";
  return isMine(turns[(up + 1) % turns.length]) ? `You're next, after ${turns[up].name}` : `${turns[up].name} is up`;
}

function head({ me }, turn) {
  const pools = Object.entries(me.pools || {});
  return [
    el(
      "div.who",
      face(me),
      el("div.grow", el("h1", me.name), el(`p.turn.${turn.startsWith("You") ? "accent" : "dim"}`, turn)),
      points("HP", { now: me.hp, most: me.max_hp }, "hp"),
    ),
    pools.length > 0 && el("div.pools", pools.map(([pool, one]) => points(capital(pool), { now: one.points, most: one.max }, pool))),
  ];
}

function moveButton(move) {
  const barred = view.mode === "watch" ? "This seat only watches." : move.barred;
  const done = `${move.title}${move.price && `, for ${move.price}`}: done.`;
  const click = () => (barred || !move.line ? tell(barred || move.words) : act("move", { line: move.line }, done));
  const note = move.barred || move.note;
  return el(
    "button.move",
    { click, "aria-disabled": Boolean(barred || !move.line) && "true", "data-key": move.line || move.title },
    icon(move.motif),
    el("span.grow", el("b", move.title), note && el("small", note)),
    move.price && el(`span.price.${move.pool}`, move.price),
  );
}

const moves = (title, list = []) => list.length > 0 && section(title, el("div.moves", list.map(moveButton)));

const explained = (pairs) => el("ul.rows", pairs.map(([name, words]) => el("li", el("span", el("b", name), el("small", words)))));

const myTrauma = ({ me, party }) => (party.find((hero) => hero.name === me.name) || {}).trauma;

// For each tab: the part of the view that it shows, and how.
const TABS = {
  me: {
    data: (view) => [view.me, view.mode, myTrauma(view)],
    draw: (view) => {
      const { me } = view;
      const { Goods, "Between fights": between, Actions = [], ...others } = me.moves;
      const does = me.marks.filter((mark) => mark.does).map((mark) => [mark.name, mark.does]);
      return [
        el("div.standing", el("div.chips", chips(me.marks), trauma(myTrauma(view))), el("div.chips", dice(me.dice))),
        moves("Powers", me.powers),
        moves("Actions", Actions.slice(0, 2)),
        Object.entries(others).map(([title, list]) => moves(title, list)),
        moves("More actions", Actions.slice(2)),
        does.length > 0 && section("What is on you", explained(does)),
      ];
    },
  },
  fight: {
    data: ({ fight, party, rolls }) => [fight, party, rolls],
    draw: (view) => [
      view.fight
        ? section(`Round ${view.fight.round}`, order(view))
        : el("p.dim", "There is no fight. When one starts, the turn order is here."),
      view.rolls.length > 0 && section("Last roll", rollsInWords(view.rolls).map((words) => el("p", words))),
      section("The party", party(view)),
    ],
  },
  gear: {
    data: ({ me, stash, loot, mode }) => [me, stash, loot, mode, theme()],
    draw: ({ me, stash, loot }) => {
      const carried = [...me.items, ...Object.entries(me.purse)];
      const stats = [...me.figures, ...Object.entries(me.stats)];
      return [
        section("You carry", carried.length ? goods(carried) : el("p.dim", "Nothing yet.")),
        loot.length > 0 && section("Just found", goods(loot)),
        section("The party's stash", stash.length ? goods(stash) : el("p.dim", "It is empty.")),
        moves("Goods", me.moves.Goods),
        stats.length > 0 && section("Stats", goods(stats)),
        moves("Between fights", me.moves["Between fights"]),
        me.powers.length > 0 && section("Your powers in full", explained(me.powers.map((one) => [one.title, one.words]))),
        me.notes && section("Notes", el("p.notes", me.notes)),
        section("Theme", el("div.buttons", ["", "dark", "light"].map(themeButton))),
      ];
    },
  },
  story: {
    data: () => story,
    draw: () => {
      if (!story) return el("p.dim", "Fetching the story…");
      const { handouts, recap } = story;
      const folded = (one) => el("details.handout", { open: handouts.length === 1 }, el("summary", one.title), blocks(one.blocks));
      const told = (part) => [el("h3", part.heading), el("ul", part.lines.map((line) => el("li", line)))];
      return [
        story.showing && section("On the screen", handout(story.showing)),
        section("Handouts", handouts.length ? handouts.map(folded) : el("p.dim", "What the GM shares will be here.")),
        section("Recap", recap.length ? el("article.handout", recap.map(told)) : el("p.dim", "Nothing has happened yet.")),
      ];
    },
  },
};

const theme = () => document.documentElement.dataset.theme || "";

function setTheme(name) {
  if (name) document.documentElement.dataset.theme = name;
  else delete document.documentElement.dataset.theme;
}

function themeButton(name) {
  const click = () => {
    setTheme(name);
    redraw();
    localStorage.setItem("theme", name);
  };
  return el("button", { click, "aria-pressed": String(name === theme()), "data-key": `theme ${name}` }, capital(name || "automatic"));
}

async function fetchStory() {
  story = await fetch("story").then((response) => response.json()).catch(() => story);
  if (view) redraw();
}

function open(name) {
  tab = name;
  if (tab === "story") fetchStory();
  redraw();
  document.getElementById("page").scrollTop = 0;
}

function redraw() {
  const { me, prompt } = view;
  const turn = turnInWords(view);
  document.title = `${me.name} · Ebbtide`;
  draw("head", [me.name, me.portrait, me.hp, me.max_hp, me.pools, turn], () => head(view, turn));
  draw("page", [tab, TABS[tab].data(view)], () => TABS[tab].draw(view));
  const spoken = [turn, `HP ${me.hp} of ${me.max_hp}`, ...me.marks.map((mark) => mark.name)].join(". ");
  draw("spoken", spoken, () => spoken);
  draw("tabs", tab, () =>
    Object.keys(TABS).map((name) =>
      el("button", { click: () => open(name), "aria-current": name === tab && "page", "data-key": name }, icon(name), capital(name)),
    ),
  );
  const reply = (parts) => act("answer", { prompt: prompt.id, ...parts });
  if (draw("prompt", prompt, () => prompt && promptCard(prompt, reply)) && prompt) {
    const holder = document.getElementById("prompt");
    holder.scrollTop = 0;
    holder.classList.add("arriving");
    setTimeout(() => holder.classList.remove("arriving"), DOUBLE_TAP);
    document.querySelector("#prompt h2").focus();
  }
}

function show(latest) {
  const last = view;
  view = latest;
  if (!view) {
    for (const id of ["head", "page", "prompt", "tabs", "spoken"]) draw(id, "closed", () => null);
    return;
  }
  redraw();
  if (!last) return;
  const differs = (key) => JSON.stringify(view[key]) !== JSON.stringify(last[key]);
  const mine = view.rolls.filter((roll) => roll.who === view.me.name);
  const shared = view.handouts.find((title) => !last.handouts.includes(title));
  if (differs("notice") && view.notice) tell(view.notice[1]);
  else if (shared) tell(`There is a new handout under Story: ${shared}`);
  else if (differs("rolls") && mine.length) tell(rollsInWords(mine.map((roll) => ({ ...roll, who: "" }))).join(" · "));
  const isCalled = view.prompt ? !last.prompt && !document.body.classList.contains("sending") : false;
  const isUp = turnInWords(view) === "Your turn" && turnInWords(last) !== "Your turn";
  if ((isCalled || isUp) && navigator.vibrate) navigator.vibrate(80);
  if (tab === "story" && (differs("story") || differs("showing"))) fetchStory();
}

follow(show);
setTheme(localStorage.getItem("theme"));
