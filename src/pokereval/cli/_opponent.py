"""The bot that `pokereval play` seats. It judges its hand by playing out random deals."""

from itertools import combinations

from pokereval._cards import Card
from pokereval._evaluator import evaluate
from pokereval._ranking import deck_without
from pokereval.games import CALL, FOLD, Action, View, draw, raise_to

_PLAYOUTS = 30


def opponent(view: View) -> Action:
    legal = view.legal
    if legal.draw:
        return draw(_best_discards(view))
    share = sum(_share_when_called_down(view) for _ in range(_PLAYOUTS)) / _PLAYOUTS
    fair = 1 / len(view.live)
    if legal.raises and share > fair + (1 - fair) * (0.5 if legal.call else 0.25):
        wanted = max(view.bets) + (view.pot + legal.call) * 2 // 3
        return raise_to(
            legal.raises[-1] if wanted >= legal.raises[-1] else max(wanted, legal.raises[0])
        )
    return FOLD if legal.can_fold and share * (view.pot + legal.call) < legal.call else CALL


def _share_when_called_down(view: View) -> float:
    state = view.sample(view.rng.getrandbits(64))
    while not state.done:
        state.apply(draw() if state.legal.draw else CALL)
    main = state.pots[0]
    return dict(main.won).get(view.seat, 0) / main.amount if main.amount else 0


def _best_discards(view: View) -> tuple[Card, ...]:
    cards, ranking = view.cards, view.rules._ranking
    unseen = deck_without(cards, ranking)

    def promise(places: tuple[int, ...]) -> int:
        kept = [card for place, card in enumerate(cards) if place not in places]
        draws = (view.rng.sample(unseen, len(places)) for _ in range(_PLAYOUTS))
        return sum(evaluate(kept + drawn, ranking) for drawn in draws)

    choices = (c for size in range(len(cards) + 1) for c in combinations(range(len(cards)), size))
    return tuple(cards[place] for place in max(choices, key=promise))
