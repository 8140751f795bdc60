from ebbtide.rules.common.acting import has_acted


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
        seen.append(has_acted(campaign.state, campaign.recent(20)))
    assert seen == [False, False, False, True, True, False, True]
