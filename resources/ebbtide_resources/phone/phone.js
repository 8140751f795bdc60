// A player's page. It knows no rule: it draws the view, and sends the line that the view gave each button.

import { capital, draw, el, icon } from "./elements.js";
import { follow, isLive, send } from "./link.js";
import { fitMap } from "./map.js";
import { promptCard, topicOf } from "./prompt.js";
import { clocks, face, points, resources } from "./table.js";
import { TABS, momentInWords } from "./tabs.js";

// A second tap this soon is the same tap, even if something else has come under the finger.
const DOUBLE_TAP = 350;
const NOTICE = 6000;
const MOST_NEWS = 3;

let view = null;
let noticeTimer;
// The tab and the handout being read come from the address, so a reload keeps them. `fetched` is that handout, or the recaps.
const page = { tab: "me", reading: "", fetched: null, theme: "", unfolded: new Set(), tell, act, setTheme };
// What has been typed and not yet sent, by the topic of its prompt.
const drafts = new Map();
let topic = "";
let refusals = 0;

function tell(words, isRefusal) {
  const notice = document.getElementById("notice");
  notice.textContent = words;
  notice.className = isRefusal ? "refusal" : "";
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.textContent = ""), NOTICE);
}

/** `done` is said if the move is made at once, and nothing else has been. Returns whether it was taken. */
async function act(route, parts, done) {
  const { classList } = document.body;
  if (classList.contains("sending")) return false;
  if (!isLive) {
    tell("Nothing was sent, as you are cut off.", true);
    return false;
  }
  classList.add("sending");
  tell("");
  const [refusal] = await Promise.all([send(route, parts), new Promise((resume) => setTimeout(resume, DOUBLE_TAP))]);
  classList.remove("sending");
  if (refusal) tell(refusal, true);
  else if (done && view && !view.prompt && !document.getElementById("notice").textContent) tell(done);
  return !refusal;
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
    resources(me.dice),
  ];
}

function setTheme(name) {
  page.theme = name;
  if (name) document.documentElement.dataset.theme = name;
  else delete document.documentElement.dataset.theme;
  if (view) redraw();
  localStorage.setItem("theme", name);
}

async function fetchStory() {
  const { reading } = page;
  const route = reading ? `handout/${encodeURIComponent(reading)}` : "recaps";
  const fetched = await fetch(route).then((response) => (response.ok ? response.json() : null)).catch(() => null);
  if (reading !== page.reading || !fetched) return;
  page.fetched = fetched;
  if (view) redraw();
}

function followAddress() {
  const [name, title = ""] = location.hash.slice(1).split("/");
  Object.assign(page, { tab: Object.keys(TABS).includes(name) ? name : "me", reading: decodeURIComponent(title), fetched: null });
  if (page.tab === "story") fetchStory();
  if (view) redraw();
  document.getElementById("page").scrollTop = 0;
}

function open(name) {
  history.replaceState(null, "", `#${name}`);
  followAddress();
}

async function reply(parts) {
  const answered = topic;
  const draft = drafts.get(answered);
  // The next question may be on the same topic, and must not arrive with these faces.
  if (!parts.settings) draft.sentTo = view.prompt.id;
  if (await act("answer", { prompt: view.prompt.id, ...parts })) return;
  delete draft.sentTo;
  drafts.set(answered, draft);
  // A list that was changed goes back to what the table has.
  refusals += 1;
  if (view) redraw();
}

function drawPrompt({ prompt, moment }) {
  const last = topic;
  topic = prompt ? topicOf(prompt) : "";
  document.body.classList.toggle("asked", Boolean(prompt));
  for (const [key, { sentTo }] of drafts) if (!prompt || (sentTo && sentTo !== prompt.id)) drafts.delete(key);
  if (!drafts.has(topic)) drafts.set(topic, {});
  const draft = drafts.get(topic);
  const isAction = prompt && view.me.moves.Actions.slice(0, 2).concat(view.me.powers).some((move) => prompt.title.startsWith(move.title));
  const card = { draft, redraw, reply, tell, warning: isAction && momentInWords(moment) };
  const data = prompt && [{ ...prompt, id: "" }, draft.faces, draft.at, card.warning, refusals];
  draw("prompt", data, () => prompt && promptCard(prompt, card));
  if (prompt && topic !== last) {
    const holder = document.getElementById("prompt");
    holder.classList.add("arriving");
    setTimeout(() => holder.classList.remove("arriving"), DOUBLE_TAP);
    holder.querySelector("h2").focus();
  }
}

const slip = (entered) => [
  el("span.grow.dim", `You entered ${entered}.`),
  el("button.quiet", { click: () => act("back", {}), "aria-label": "Wrong face? Ask the GM to take it back" }, "Wrong face?"),
];

function redraw() {
  const { me, entered } = view;
  const turn = turnInWords(view);
  const tab = TABS[page.tab];
  document.title = `${me.name} · Ebbtide`;
  draw("head", [me.name, me.portrait, me.hp, me.max_hp, me.pools, me.dice, turn], () => head(view, turn));
  const faces = ["me", "fight"].includes(page.tab) ? view.clocks : [];
  draw("page", [page.tab, faces, tab.data(view, page)], () => [clocks(faces), tab.draw(view, page)]);
  fitMap();
  draw("slip", entered, () => entered && slip(entered));
  const spoken = [turn, `HP ${me.hp} of ${me.max_hp}`, ...me.marks.map((mark) => mark.name)].join(". ");
  draw("spoken", spoken, () => spoken);
  draw("tabs", page.tab, () =>
    Object.keys(TABS).map((name) =>
      el("button", { click: () => open(name), "aria-current": name === page.tab && "page", "data-key": name }, icon(name), capital(name)),
    ),
  );
  drawPrompt(view);
}

/** How many results at the end of one list are also the start of the other. */
function overlap(first, second) {
  let count = Math.min(first.length, second.length);
  while (count && first.slice(-count).some((one, at) => one.text !== second[at].text)) count -= 1;
  return count;
}

/** The new results that concern this player, or null if some were taken back. */
function newsFor({ results, me }, before) {
  const kept = overlap(before, results);
  if (results.length < before.length || overlap(results, before) > kept) return null;
  const added = results.slice(kept).filter((one) => kept || one.is_latest);
  const isTheirs = (one) => one.about.includes(me.name);
  return added.some(isTheirs) ? added.filter((one) => isTheirs(one) || !one.about.length) : [];
}

function show(latest) {
  const last = view;
  view = latest;
  if (!view) {
    for (const id of ["head", "page", "slip", "prompt", "tabs", "spoken"]) draw(id, "closed", () => null);
    return;
  }
  redraw();
  if (!last) return;
  const differs = (key) => JSON.stringify(view[key]) !== JSON.stringify(last[key]);
  const news = differs("results") ? newsFor(view, last.results) : [];
  const shared = differs("story") && view.handouts.find((title) => !last.handouts.includes(title));
  if (differs("notice") && view.notice) tell(view.notice[1]);
  else if (shared) tell(`There is a new handout under Story: ${shared}`);
  else if (!news) tell("");
  else if (news.length) tell(news.slice(-MOST_NEWS).map((one) => one.text).concat(news.length === 1 ? news[0].detail : []).join(" "));
  const isCalled = view.prompt ? !last.prompt && !document.body.classList.contains("sending") : false;
  const isUp = turnInWords(view) === "Your turn" && turnInWords(last) !== "Your turn";
  if ((isCalled || isUp) && navigator.vibrate) navigator.vibrate(80);
  if (page.tab === "story" && (differs("story") || differs("showing"))) fetchStory();
}

window.addEventListener("hashchange", followAddress);
window.addEventListener("resize", () => fitMap());
follow(show);
followAddress();
setTheme(localStorage.getItem("theme") || "");
