import pytest

import pokereval as pe
from pokereval import games
from pokereval._equity.layouts import Layout, layout_of
from pokereval.games._catalogue import game_named


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("Hold'em", games.holdem()),
        ("short deck", games.short_deck()),
        ("omaha", games.omaha()),
        ("omaha5", games.omaha(cards=5)),
        ("omaha6", games.omaha(cards=6)),
        ("omaha_hi_lo", games.omaha(hi_lo=True)),
        ("omaha5-hi-lo", games.omaha(cards=5, hi_lo=True)),
        ("omaha6-hi-lo", games.omaha(cards=6, hi_lo=True)),
        ("stud", games.seven_card_stud(bring_in=2)),
        ("stud-hi-lo", games.seven_card_stud(bring_in=2, hi_lo=True)),
        ("razz", games.razz()),
        ("Follow the Queen", games.follow_the_queen(bring_in=2)),
        ("low-hole-wild", games.low_hole_wild(bring_in=2)),
        ("pineapple", games.pineapple()),
        ("crazy-pineapple", games.pineapple(crazy=True)),
        ("five-card-stud", games.five_card_stud()),
        ("draw", games.five_card_draw()),
        ("single-draw", games.deuce_to_seven()),
        ("triple-draw", games.deuce_to_seven(draws=3)),
        ("badugi", games.badugi()),
        ("Kuhn", games.kuhn()),
        ("leduc", games.leduc()),
    ],
)
def test_what_a_name_means_at_the_table(name, rules):
    assert game_named(name)() == rules


@pytest.mark.parametrize(
    "layout",
    [
        Layout("holdem", hole=2, board=5),
        Layout("short-deck", hole=2, board=5, ranking="short-deck"),
        Layout("omaha", hole=4, board=5, use=2),
        Layout("omaha5", hole=5, board=5, use=2),
        Layout("omaha6", hole=6, board=5, use=2),
        Layout("omaha-hi-lo", hole=4, board=5, use=2, hi_lo=True),
        Layout("stud", hole=7, may_share=True),
        Layout("stud-hi-lo", hole=7, hi_lo=True, may_share=True),
        Layout("razz", hole=7, ranking="ace-to-five", may_share=True),
        Layout("five-card-stud", hole=5),
        Layout("omaha6-hi-lo", hole=6, board=5, use=2, hi_lo=True),
        Layout("draw", hole=5, draws=1, burns=1),
        Layout("triple-draw", hole=5, ranking="deuce-to-seven", draws=3, burns=3),
        Layout("badugi", hole=4, ranking="badugi", draws=3, burns=3),
        Layout("kuhn", hole=1, deck=tuple(pe.parse_cards("Js Qs Ks"))),
    ],
    ids=lambda layout: layout.name,
)
def test_what_a_name_means_at_a_showdown(layout):
    assert layout_of(layout.name) == layout


def test_an_unknown_name_lists_the_choices():
    with pytest.raises(pe.PokerError, match=r"unknown game 'rummy': choose from holdem, .*badugi"):
        game_named("rummy")
    with pytest.raises(TypeError, match="game"):
        game_named(5)


def test_equity_and_showdowns_do_not_load_the_engine(python):
    program = """
import sys
import pokereval as pe
pe.equity(["AhKh", "QsQd"], "2c7d9h"), pe.showdown(["AhKh", "QsQd"])
print({name.split(".")[2] for name in sys.modules if name.startswith("pokereval.games._")}
      & {"_rules", "_engine", "_table"})
"""
    assert python(program) == "{'_rules'}"
