import pokereval as pe
from pokereval import games
from pokereval.games._engine.settlement import settle

ACES_AND_KINGS = {0: tuple(pe.parse_cards("As Ad")), 1: tuple(pe.parse_cards("Ks Kd"))}
DRY = tuple(pe.parse_cards("2c 7d 9h 3s 4d"))
KING_HIGH = tuple(pe.parse_cards("Kc 7h 9s 3d 4h"))


def won(pots, hands, boards, mucks=()):
    awarded = settle(games.holdem(), pots, hands, boards, mucks)
    return awarded and [pot.won for pot in awarded]


def test_each_board_plays_for_an_equal_part_and_the_first_has_the_odd_chip():
    pots = [games.Pot(101, (0, 1))]
    assert won(pots, ACES_AND_KINGS, [DRY]) == [((0, 101),)]
    assert won(pots, ACES_AND_KINGS, [KING_HIGH, DRY]) == [((1, 51), (0, 50))]
    assert won(pots, ACES_AND_KINGS, [DRY, DRY]) == [((0, 101),)]


def test_a_pot_that_nobody_shows_for_goes_to_the_last_to_give_up():
    pots = [games.Pot(40, (0, 1, 2, 3)), games.Pot(10, (2, 3))]
    assert won(pots, ACES_AND_KINGS, [DRY], mucks=[3]) == [((0, 40),), ((2, 10),)]
    assert won(pots, ACES_AND_KINGS, [DRY], mucks=[2, 3]) == [((0, 40),), ((3, 10),)]
    assert won(pots, ACES_AND_KINGS, [DRY]) is None
