def test_an_action_is_remembered_for_its_turn_and_never_enforced(campaign):
    seen = []
    for line in (
        "improvise rolled 20 18 16 14 12",
        "Ana aim",
        "Bo stance",
        "Ana stance",
        "Ana help Cy",
        "next",
        "undo",
    ):
        campaign.do(line)
        seen.append(campaign.state.fight.has_acted)
    assert seen == [False, False, False, True, True, False, True]


def test_a_foe_that_is_renumbered_has_still_acted(table):
    table.do(
        "encounter Ambush add Reef Crab", "start Ambush rolled 1 1 1 1 1 20", "Reef Crab attack Bo", "add Reef Crab"
    )
    assert (table["Reef Crab 1"].id, table.state.fight.has_acted) == (table.state.fight.current.who, True)
