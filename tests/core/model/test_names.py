from ebbtide.model.names import exact_first, fold, listed, unused_name


def test_folding_drops_case_accents_and_spare_spaces():
    assert [fold(name) for name in (" Ana  MARÍN", "Søren", "O’Neil", "Straße")] == [
        "ana marin",
        "soren",
        "o'neil",
        "strasse",
    ]


def test_folding_keeps_the_marks_that_make_another_letter():
    assert [fold(name) for name in ("ガイ", "Йошка", "ข้าว", "Ёж")] == ["ガイ", "йошка", "ข้าว", "еж"]


def test_a_search_puts_the_name_that_was_typed_first():
    assert exact_first("Peña", ["Peñasco", "Pena", "PEÑA", "Peña"]) == ["Peña", "PEÑA", "Pena", "Peñasco"]


def test_a_list_reads_as_it_is_spoken():
    assert [listed("ABC"[:length]) for length in range(4)] == ["", "A", "A and B", "A, B and C"]


def test_a_taken_name_gets_a_number_and_stays_within_the_limit():
    assert unused_name("Bo", ["bo", "Bo 2"]) == "Bo 3"
    assert len(unused_name("x" * 200, ["x" * 200])) <= 200
