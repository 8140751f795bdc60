"""The page in a real browser, against the GM's real window."""

import re

from PySide6.QtGui import QImage

from ebbtide.exchange.notes.folder import read_folder
from ebbtide.model.note import Note
from ebbtide.moves.move import call
from ebbtide.session.transfer import notes_intake
from ebbtide_gui.widgets.portrait_frame import shrunk
from ebbtide_resources import resource
from tests.browsing import needs_chromium
from tests.gui.driving import click, open_dialog, press, texts, type_text
from tests.gui.fighting import do, points, start_ambush, who, whose_turn
from tests.gui.hosting import open_panel, scan, seats, until
from tests.inventing import damage, new_power
from tests.playing import writing
from tests.storytelling import DRAWING, SHARED, make_folder

pytestmark = needs_chromium


def gm_types(line):
    press("Ctrl+K")
    type_text(f"{line}\n")


def test_two_phones_and_the_window_play_a_round_one_drops_and_one_is_revoked(window, join):
    start_ambush(window)
    bo, cy = join("Bo", "Cy")
    bo.sees("You're next, after Ana Marín", "#head")
    press("Space")
    bo.sees("Your turn", "#head")
    bo.tap("Assist Ally")
    bo.answer("Cy")
    cy.sees("+2 from Bo")
    assert window.controller.campaign.next_undo().call.seat == who(window, "Bo").id

    press("Space")
    cy.tap("Attack")
    cy.answer("Reef Crab 1")
    cy.enter_dice(14)
    cy.enter_dice(5)
    # 5 on the die and +1 for the bow, less 1 Armor, from 10 HP.
    assert who(window, "Reef Crab 1").hp == 5
    bo.tap("Fight", "#tabs")
    bo.sees("Badly hurt")

    press("Space", "Space", "Space")
    gm_types("Cy damage 5")
    cy.answer("Shrug: take 2")
    assert (who(window, "Cy").hp, window.view.prompt.isVisible()) == (16, False)

    cy.go_offline(True)
    cy.sees("Cut off", "#link")
    cy.tap("Aim Carefully")
    cy.sees("Nothing was sent")
    gm_types("Cy damage 4")
    press("N")
    while whose_turn(window) != "Ana Marín":
        press("Space")
    assert "16/18" in cy.text("#head")
    cy.go_offline(False)
    cy.sees("12/18", "#head")
    assert (cy.text("#link"), cy.text("#prompt"), points(window, "Cy", "focus")) == ("", "", 9)
    bo.sees("Round 2")

    panel = open_panel(window)
    scan(panel, "Bo")
    click(panel, "Revoke")
    bo.sees("This seat is closed", "#link")
    assert (bo.text("#head"), bo.text("#page")) == ("", "")
    until(lambda: [seats(panel)[name][1] for name in ("Bo", "Cy")] == ["Revoked", "Connected"])


def test_a_double_tap_or_a_lost_reply_makes_one_move(window, join):
    (cy,) = join("Cy")
    cy.tap_twice("Spiritual Shield")
    assert points(window, "Cy", "spirit") == 5 - 2
    cy.lose_next_reply()
    cy.tap("Resilience Push")
    assert (cy.handset.replies_lost, points(window, "Cy", "resilience")) == (1, 6 - 1)
    cy.sees("Cy uses Resilience Push: +1d4 on the next Strength check. Resilience 6 → 5", "#notice")


def test_a_power_shows_its_cost_and_chance_and_loot_is_chosen_on_the_phone(window, join):
    spark = new_power("Spark", damage("2d4"), cost={"spirit": 2}, roll={"kind": "spell", "against": 12})
    window.controller.begin(spark)
    do(window, "teach Spark to Bo", "Bo set spirit 3", "Bo set resilience 3")
    start_ambush(window, crabs=1)
    (bo,) = join("Bo")
    # 12 or more on a d20, with a Spirit Rating of 0.
    bo.unfold()
    assert "Spark 2d4 · 45% 2 Spirit" in bo.text("#page")
    bo.tap("Spark")
    bo.enter_dice(12)
    bo.enter_dice(3, 4)
    assert (points(window, "Bo", "spirit"), who(window, "Reef Crab").hp < 10) == (1, True)
    do(window, "Reef Crab damage 99", "end")
    press("Ctrl+L")
    dialog = open_dialog(window)
    type_text("15")
    click(dialog, "Ask the phones")
    window.activateWindow()
    bo.answer("Roll for me", "Focus")
    while window.controller.pending:
        press("R" if window.view.prompt.roll.isVisible() else "Return")
    # Spirit, Synergy and Focus were all at 1.
    assert (points(window, "Bo", "focus") > 1, points(window, "Bo", "synergy")) == (True, 1)


def test_what_people_write_stays_text_and_handouts_arrive_as_they_are_shared(window, join):
    markup = "<img src=x onerror=alert(1)>"
    window.controller.begin(writing(who(window, "Bo"), ("species",), markup))
    bo, television = join("Bo", "Television")
    bo.sees(markup, "#head")
    note = Note(0, "The Bell", text=f"{SHARED}It **rings** <u onclick=alert(1)>now</u> `<img>`%%at the Fold%%")
    window.controller.begin(call("save", entity=note))
    bo.sees("There is a new handout under Story: The Bell")
    start_ambush(window)
    bo.tap("Story", "#tabs")
    bo.sees("The party fought")
    bo.follow("The Bell")
    bo.sees("It rings now <img>")
    assert "Fold" not in bo.text()
    assert bo.evaluate("document.querySelectorAll('body img, body [onclick]').length") == 0
    television.sees("Ana Marín is up")
    assert television.evaluate("document.querySelectorAll('button').length") == 0


# What is too small for a thumb, has no name, sticks out at the side, or is under WCAG AA against what is behind it.
AUDIT = """() => {
    const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((part) => part / 255)
        .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
        .reduce((sum, part, at) => sum + part * [0.2126, 0.7152, 0.0722][at], 0.05);
    const behind = (one) => {
        const colour = getComputedStyle(one).backgroundColor;
        return colour.startsWith("rgba") ? behind(one.parentElement) : colour;
    };
    return [...document.querySelectorAll("body :not(.unseen, noscript, svg *)")].flatMap((one) => {
        const box = one.getBoundingClientRect(), ratio = light(getComputedStyle(one).color) / light(behind(one));
        const speaks = [...one.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
        const fault =
            (box.right > 360.5 && "wide") ||
            (one.matches(".label") && one.scrollWidth > one.clientWidth && "cut short") ||
            (speaks && Math.max(ratio, 1 / ratio) < 4.5 && "faint") ||
            (one.matches("button") && (Math.min(box.width, box.height) < 44 || !one.innerText) && "hard to tap");
        return fault ? [`${fault}: ${one.outerHTML.slice(0, 80)}`] : [];
    });
}"""


def test_every_tab_fits_360_pixels_and_can_be_read_and_tapped_in_both_themes(window, join):
    start_ambush(window, crabs=3)
    do(window, "Bo prone", "Cy assist Bo", "Reef Crab 2 damage 99", f"Bo rename B{'o' * 40}")
    (bo,) = join("Bo")

    def audit():
        for theme in ("light", "dark"):
            bo.set_theme(theme)
            assert bo.evaluate("getComputedStyle(document.body).colorScheme") == theme
            assert bo.evaluate(AUDIT) == []

    bo.tap("Attack")
    for tab in ("Fight", "Gear", "Story", "Me"):
        bo.tap(tab, "#tabs")
        bo.unfold()
        audit()
    bo.answer("Reef Crab 1")
    audit()
    assert bo.evaluate("document.activeElement.textContent") == "Attack on Reef Crab 1"
    spoken = bo.spoken()
    for words in ('img "HP 22 of 26"', 'img "Focus 1 of 7"', 'region "Your prompt"', 'navigation "Pages"'):
        assert words in spoken


IN_VIEW = """() => [...document.querySelectorAll("#prompt .faces button, #prompt .buttons button")].every((one) => {
    const box = one.getBoundingClientRect();
    const isLarge = Math.min(box.width, box.height) >= 44;
    return isLarge && one.contains(document.elementFromPoint(box.right - 5, box.bottom - 5));
})"""


def test_a_turn_is_short_a_face_survives_an_assist_and_the_gm_takes_one_back(window, join):
    start_ambush(window, crabs=1)
    ana, bo = join("Ana", "Bo")
    assert (
        ana.evaluate("[...document.querySelectorAll('#page button')].filter((one) => one.checkVisibility()).length") < 9
    )
    bo.sees("It is not your turn.")
    ana.tap("Attack")
    ana.tap("13", "#prompt")
    for size in ((667, 320), (360, 640)):
        ana.resize(*size)
        assert ana.evaluate(IN_VIEW)
    bo.tap("Assist Ally")
    bo.answer("Ana")
    ana.sees("+2 from Bo", "#prompt")
    ana.answer("Use 13")
    ana.tap("Wrong face?", "#slip")
    until(lambda: "Ana Marín asks: Take back 13 for Attack" in texts(window))
    click(window, "Allow")
    ana.sees("The GM has taken back 13 for Attack.")
    ana.enter_dice(18)
    ana.enter_dice(1)
    ana.tap("End my turn")
    bo.sees("Your turn", "#head")


def test_a_run_of_dice_stands_together_on_the_shrinking_die_and_is_confirmed_once(window, join):
    do(window, "Bo set wealth rank 3", "Bo owes Pell 3")
    (bo,) = join("Bo")
    bo.tap("Gear", "#tabs")
    bo.reload()
    bo.sees("You owe 3 checks")
    bo.tap("Repay a debt")
    bo.answer("Pell")
    bo.tap("2", "#prompt .faces")
    assert bo.text("#prompt .places") == "2 of 3 2 d6 d6"
    assert window.controller.session.waiting(who(window, "Bo").id)[0].has_rolled is False
    bo.enter_dice(6, 1)
    assert (who(window, "Bo").rank("wealth", 3), who(window, "Bo").dwindle.debts[0].owed) == (1, 0)


def test_a_page_that_is_hidden_lets_go_of_its_stream(window, join):
    (bo,) = join("Bo")
    for hidden, connected in (("true", 0), ("false", 1)):
        bo.evaluate(f"""() => {{
            Object.defineProperty(document, "hidden", {{ value: {hidden}, configurable: true }});
            document.dispatchEvent(new Event("visibilitychange"));
        }}""")
        until(lambda connected=connected: window.view.phones.count == connected)


def test_a_link_between_handouts_is_followed_and_a_wide_table_scrolls(window, join):
    wide = "| " + " | ".join(["Harbourmaster"] * 9) + " |\n" + "|---" * 9 + "|\n"
    for title, text in (
        ("Tides & Fees", wide),
        ("Plot", None),
        ("Bell", "See [[Tides & Fees|the fees]] and [[Plot|this]]."),
    ):
        window.controller.begin(call("save", entity=Note(0, title, text=SHARED + text if text else "")))
    (bo,) = join("Bo")
    bo.tap("Story", "#tabs")
    bo.follow("Bell")
    bo.sees("and this.")
    assert bo.evaluate("[...document.querySelectorAll('.handout a')].map((one) => one.textContent)") == ["the fees"]
    bo.follow("the fees")
    bo.sees("Harbourmaster")
    widths = "(name) => [document.querySelector(name).scrollWidth, document.querySelector(name).clientWidth]"
    table, page = (bo.evaluate(f"({widths})('{name}')") for name in (".table", "#page"))
    assert (table[0] > table[1], page[0] == page[1]) == (True, True)


# What the page might be tempted by, and a television of 2020 lacks.
AFTER_68 = """
    for (const name of ["flat", "flatMap", "at", "findLast"]) delete Array.prototype[name];
    for (const name of ["replaceAll", "matchAll", "at"]) delete String.prototype[name];
    delete Object.fromEntries; delete Element.prototype.replaceChildren;
"""


def test_results_show_at_once_on_the_phone_and_the_television_and_undo_takes_them_back(window, join):
    start_ambush(window)
    bo, television = join("Bo", "Television")
    television.resize(1280, 720)
    do(window, "Cy attack Reef Crab 1 rolled 15 4", "Reef Crab 1 attack Bo rolled 2")
    bo.sees("Reef Crab 1 misses Bo.", "#notice")
    do(window, "Cy gets Rope", "Cy give Bo Rope")
    bo.sees("Cy gives Bo 1 Rope.", "#notice")
    for page in (bo, television):
        page.sees("Cy gives Bo 1 Rope.", ".results .latest")
    assert "Cy hits Reef Crab 1 for 5. 1d8+1: 4 · d20 15 +6 Accuracy = 21" in television.text(".results")
    press("Ctrl+Z")
    for page in (bo, television):
        page.sees("Cy gets Rope.", ".results .latest")
        assert "gives Bo" not in page.text()


def test_an_old_television_turns_the_pages_of_a_long_handout(window, join):
    text = SHARED + "\n\n".join(f"Verse {number} of the ballad." for number in range(40)) + "\n\nThe end."
    window.controller.begin(call("save", entity=Note(0, "Ballad", text=text)))
    (television,) = join("Television", size=(1280, 720), prelude=AFTER_68)
    television.sees("Ana Marín")
    do(window, "handout Ballad")
    television.sees("Page 1 of", "#pages")
    shows_the_end = """() => {
        const end = document.querySelector(".handout > :last-child"), box = end.getBoundingClientRect();
        return document.elementFromPoint(box.left + 5, box.top + 5) === end;
    }"""
    assert not television.evaluate(shows_the_end)
    television.press("ArrowLeft")
    assert television.evaluate(shows_the_end)


def test_the_television_shows_a_foes_face_and_windup_only_while_it_is_seen(window, join):
    image = QImage(8, 8, QImage.Format.Format_RGB32)
    image.fill(0)
    digest = window.controller.campaign.add_portrait(shrunk(image))
    window.controller.begin(writing(who(window, "Reef Crab"), ("portrait",), digest))
    do(window, "new power Beam: Winds up for 1 round. All enemies. 5 damage.", "teach Beam to Reef Crab")
    start_ambush(window, crabs=1)
    (television,) = join("Television", size=(1280, 720))
    do(window, "Reef Crab cast Beam", "Bo temp hp 4", "Bo condition Prone from Reef Crab")
    for words in ("Beam lands in round 1", "+4 temp HP", "Prone from Reef Crab"):
        television.sees(words)
    width = (
        "async () => { const one = document.querySelector('.enemy img'); await one.decode(); return one.naturalWidth; }"
    )
    assert television.evaluate(width) == 8
    do(window, "Reef Crab hide", "Bo temp hp 5")
    television.sees("+5 temp HP")
    shown = television.evaluate("() => [...document.querySelectorAll('aside, .party')].map((one) => one.innerText)")
    assert not re.search("Crab|Beam", " ".join(shown))
    assert not television.evaluate(f"async () => (await fetch('picture/{digest}', {{cache: 'no-store'}})).ok")


def test_the_televisions_files_use_no_syntax_or_style_from_after_chromium_68():
    def text(*names):
        return "".join(resource(f"phone/{name}").read_text(encoding="utf-8") for name in names)

    scripts, styles = (
        text("television.js", "table.js", "elements.js", "link.js", "map.js"),
        text("common.css", "television.css", "map.css"),
    )
    assert not re.findall(r"\?\.\w|\?\?|\|\|=|&&=", scripts)
    assert not re.findall(
        r"\b(?:min|max|clamp)\(|\binset:|aspect-ratio|anywhere|:is\(|:has\(|display: flex[^}]*\bgap:", styles
    )


def test_a_phone_draws_footnotes_and_a_drawing_in_a_table(window, join, tmp_path):
    text = f"{SHARED}| Seal[^1] |\n|-|\n| ![[seal.svg\\|40]] |\n\n[^1]: Of <u>wax</u>"
    folder = read_folder(make_folder(tmp_path / "Vault", {"Seal.md": text, "seal.svg": DRAWING}))
    window.controller.begin(notes_intake(window.controller.campaign, folder).move)
    (bo,) = join("Bo")
    bo.tap("Story", "#tabs")
    bo.follow("Seal")
    bo.sees("Of wax")
    picture = "const one = document.querySelector('td img'); await one.decode();"
    assert bo.evaluate(f"async () => {{ {picture} return [one.naturalWidth, one.width]; }}") == [80, 40]
    assert "hush" not in bo.evaluate(f"async () => {{ {picture} return (await fetch(one.src)).text(); }}")


def test_earlier_moves_are_listed_newest_first_and_each_keeps_its_cause_above_its_effects(window, join):
    (bo,) = join("Bo")
    do(window, "new power Mend: Self. Gain 3 temporary HP.", "teach Mend to Bo")
    do(window, "Bo gets Rope", "Bo cast Mend", "Bo gets Net", "Bo cast Mend", "Bo gets Hook", "Bo gets Oar")
    bo.sees("Bo gets Oar")
    bo.unfold()
    lists = "[...document.querySelectorAll('ul.results')]"
    shown, folded = bo.evaluate(f"{lists}.map((ul) => [...ul.querySelectorAll('b')].map((b) => b.textContent))")
    assert (shown[:3], len(shown)) == (["Bo gets Oar.", "Bo gets Hook.", "Bo casts Mend."], 4)
    assert folded == ["Bo gets Net.", "Bo casts Mend.", "Bo has 3 temporary HP.", "Bo gets Rope."]
