"""Baseline bots. Each plays any game, and draws its luck from `view.rng`."""

from itertools import chain, combinations

from pokereval._cards.cards import Card
from pokereval._equity.calculate import equity
from pokereval._equity.layouts import LAYOUTS
from pokereval._evaluator import evaluate
from pokereval._ranking.selection import MOST_IN_TABLES
from pokereval.games import CALL, FOLD, Action, View, draw, raise_to
from pokereval.games._engine.position import known
from pokereval.games._rules.rules import cards_left

_ROLLOUTS = 30
_SAMPLES = 250

_GAMES = {
    (each.hole, each.board, each.use, each.hi_lo): each.name
    for each in LAYOUTS.values()
    if each.ranking == "high"
}


def call_bot(view: View) -> Action:
    """Always check, call or stand pat."""
    return draw() if view.legal.draw else CALL


def random_bot(view: View) -> Action:
    """Fold, call or raise at random, but never fold for nothing."""
    legal, rng = view.legal, view.rng
    if legal.draw:
        return draw([card for card in view.cards if rng.random() < 0.5])
    choices = [CALL, *[FOLD] * (legal.can_fold and legal.call > 0)]
    if amounts := legal.raises:
        choices.append(raise_to(rng.randrange(amounts.start, amounts.stop, amounts.step)))
    return rng.choice(choices)


def equity_bot(view: View) -> Action:
    """Raise with a good share against random hands, and call when that beats the pot odds."""
    legal = view.legal
    if legal.draw:
        return draw(_best_discards(view))
    share = _pot_share(view)
    fair = 1 / len(view.live)
    if legal.raises and share > fair + (1 - fair) * (0.5 if legal.call else 0.25):
        amounts = legal.raises
        wanted = min(max(view.pot_raise(2 / 3), amounts[0]), amounts[-1])
        # An open pair offers two sizes, and nothing between them.
        return raise_to(wanted - (wanted - amounts[0]) % amounts.step)
    return FOLD if legal.can_fold and share * (view.pot + legal.call) < legal.call else CALL


def _pot_share(view: View) -> float:
    rules, live = view.rules, view.live
    game = _GAMES.get((rules.hole_cards, rules.board_cards, rules.use, rules.hi_lo))
    dead = known(
        tuple(chain(*(cards for seat, cards in enumerate(view.up_cards) if seat not in live)))
    )
    needed = len(live) * rules.hole_cards + rules.board_cards + len(dead)
    will_draw = any(street.draw for street in rules.streets[view.street + 1 :])
    fits = (
        len(live) <= 10
        and rules.deck is None
        and needed <= len(rules.cards)
        and len(view.board) <= rules.board_cards
    )
    if game is None or will_draw or rules.ranking.decks > 1 or not fits:
        return sum(_share_when_called_down(view) for _ in range(_ROLLOUTS)) / _ROLLOUTS
    hands, seed = view.hands, view.rng.getrandbits(64)
    players = [known(hands[seat]) for seat in live]
    found = equity(
        players,
        view.board,
        dead,
        game,
        rules.ranking,
        method="sample",
        samples=_SAMPLES,
        seed=seed,
        threads=1,
    )
    return found.equity[live.index(view.seat)]


def _share_when_called_down(view: View) -> float:
    state = view.sample(view.rng.getrandbits(64))
    while not state.done:
        state.apply(draw() if state.legal.draw else CALL)
    main = state.pots[0]
    return dict(main.won).get(view.seat, 0) / main.amount if main.amount else 0


def _best_discards(view: View) -> tuple[Card, ...]:
    cards, ranking = view.cards, view.rules.ranking
    # So many cards are judged only with the board, if the game has a rule for using it.
    use = view.rules.use if len(cards) > MOST_IN_TABLES else None
    board = view.board if use else ()
    to_come = view.rules.board_cards - len(board) if use else 0
    unseen = cards_left(view.rules, cards + board)

    def strength_after_drawing(places: tuple[int, ...]) -> int:
        kept = [card for place, card in enumerate(cards) if place not in places]
        draws = (view.rng.sample(unseen, to_come + len(places)) for _ in range(_ROLLOUTS))
        return sum(
            evaluate(kept + drawn[to_come:], ranking, board=[*board, *drawn[:to_come]], use=use)
            for drawn in draws
        )

    choices = (c for size in range(len(cards) + 1) for c in combinations(range(len(cards)), size))
    return tuple(cards[place] for place in max(choices, key=strength_after_drawing))
