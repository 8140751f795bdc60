"""The phone's page in a real browser, at phone size. It can reach nothing but loopback."""

import shutil
from contextlib import contextmanager

import pytest

CHROMIUM = shutil.which("chromium")
needs_chromium = [
    pytest.mark.browser,
    pytest.mark.skipif(not CHROMIUM, reason="the phone page's tests need chromium on the PATH"),
]

_OFFLINE = (
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
# Loopback is a secure context and a room's network is not, so what a phone would lack is taken away.
_INSECURE = """
    for (const name of ["randomUUID", "subtle"]) delete Crypto.prototype[name];
    for (const name of ["clipboard", "wakeLock", "serviceWorker", "share", "storage", "locks"])
        delete Navigator.prototype[name];
    delete window.caches;
"""


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        yield browser
        browser.close()


class Handset:
    """`faults` are its script errors, breaches of the page's policy, and requests for anything outside the seat."""

    def __init__(self, browser, link, theme="dark", size=(360, 740), prelude=""):
        assert link.startswith("http://127.0.0.1:")
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.context = browser.new_context(viewport=viewport, has_touch=True, is_mobile=True, color_scheme=theme)
        self.context.add_init_script(_INSECURE + prelude)
        self.context.set_default_timeout(15_000)
        self.page, self.faults, self.replies_lost = self.context.new_page(), [], 0
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda said: "Content Security" in said.text and self.faults.append(said.text))
        self.page.on("request", lambda asked: asked.url.startswith(link) or self.faults.append(asked.url))
        self.page.goto(link)
        self.page.wait_for_selector("h1")

    def button(self, name, within="body"):
        return self.page.locator(within).get_by_role("button", name=name, exact=len(name) < 3).first

    def unfold(self):
        while (shut := self.page.locator("details:not([open]) > summary")).count():
            shut.first.tap()

    def tap(self, name, within="body"):
        """Returns when the page is ready for another. A button that is folded away is unfolded first."""
        if within == "body" and not self.button(name).is_visible():
            self.unfold()
        self.button(name, within).tap()
        self.page.wait_for_selector("body:not(.sending)")

    def answer(self, *names):
        for name in names:
            self.tap(name, "#prompt")

    def tap_twice(self, name):
        self.unfold()
        self.button(name).scroll_into_view_if_needed()
        box = self.button(name).bounding_box()
        self.page.mouse.dblclick(box["x"] + 20, box["y"] + 20)
        self.page.wait_for_selector("body:not(.sending)")

    def enter_dice(self, *faces):
        for face in faces:
            self.tap(str(face), "#prompt .faces")
        self.tap("Use", "#prompt")

    def choose(self, name, option):
        self.page.get_by_label(name).select_option(label=option)

    def follow(self, link):
        self.page.get_by_role("link", name=link).first.tap()

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("h1")

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def press(self, key):
        self.page.keyboard.press(key)

    def go_offline(self, offline):
        self.context.set_offline(offline)

    def lose_next_reply(self):
        """The move reaches the table, and the phone is not told."""

        def lose(route):
            route.fetch()
            route.abort()
            self.replies_lost += 1

        self.page.route("**/move", lose, times=1)

    def set_theme(self, theme):
        self.page.emulate_media(color_scheme=theme)

    def evaluate(self, script):
        return self.page.evaluate(script)

    def spoken(self):
        return self.page.locator("body").aria_snapshot()

    def sees(self, words, within="body"):
        self.page.locator(within).get_by_text(words).first.wait_for()

    def text(self, within="body"):
        return " ".join(self.page.locator(within).inner_text().split())

    def close(self):
        self.context.close()
        assert self.faults == []
