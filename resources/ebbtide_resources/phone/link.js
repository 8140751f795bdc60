// The line to the GM's computer. Away from loopback this page is not a secure context, and may use nothing that needs one.

// The server sends a pulse every 4 seconds.
const SILENCE = 10000;
const RETRY = 1500;
const CUT_OFF = "Cut off from the table, so this may be out of date. Trying again…";
const REVOKED = "This seat is closed. Ask the GM for a new code.";

export let isLive = false;

/** Call `show` with the whole view, at once and after each change, coming back whenever the line drops. */
export function follow(show) {
  let stream, timer;

  function say(trouble) {
    isLive = !trouble;
    const banner = document.getElementById("link");
    if (banner.textContent !== trouble) banner.textContent = trouble;
    document.body.classList.toggle("cut-off", !isLive);
  }

  function later(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function connect() {
    if (stream) stream.close();
    clearTimeout(timer);
    // A browser allows six connections to the table across its tabs, and streams that nobody sees would use them up.
    if (document.hidden) return;
    stream = new EventSource("events?pulse");
    stream.onmessage = (event) => {
      later(lost, SILENCE);
      say("");
      show(JSON.parse(event.data));
    };
    stream.addEventListener("pulse", () => later(lost, SILENCE));
    stream.onerror = lost;
    later(lost, SILENCE);
  }

  async function lost() {
    if (stream) stream.close();
    say(CUT_OFF);
    later(connect, RETRY);
    const response = await fetch("view").catch(() => null);
    if (response && response.status === 404) {
      clearTimeout(timer);
      say(REVOKED);
      show(null);
    }
  }

  document.addEventListener("visibilitychange", connect);
  window.addEventListener("online", connect);
  window.addEventListener("offline", lost);
  connect();
}

/** Return the refusal, or "". A retry has the same id, so it cannot make a second move. */
export async function send(route, parts) {
  const body = JSON.stringify({ id: crypto.getRandomValues(new Uint32Array(3)).join("-"), ...parts });
  for (let tries = 0; tries < 3; tries++) {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), 4000);
    try {
      const headers = { "Content-Type": "application/json" };
      const response = await fetch(route, { method: "POST", headers, body, signal: patience.signal });
      return response.status === 404 ? REVOKED : (await response.json()).refusal || "";
    } catch (error) {
      await new Promise((resume) => setTimeout(resume, 500));
    } finally {
      clearTimeout(timer);
    }
  }
  return "No reply came. Look at your sheet before you try again.";
}
