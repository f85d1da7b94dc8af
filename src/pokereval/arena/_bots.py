"""Baseline bots. Each plays any game, and draws its luck from `view.rng`."""

from itertools import chain, combinations

from pokereval._cards.cards import Card
from pokereval._checks.arguments import wrong_type
from pokereval._equity.calculate import equity
from pokereval._equity.players import MOST_PLAYERS
from pokereval._evaluator import evaluate
from pokereval._ranking.ranking import MOST_IN_TABLES
from pokereval.games import CALL, FOLD, Action, State, View, draw, raise_to
from pokereval.games._engine.position import known
from pokereval.games._rules.actions import clamped_raise
from pokereval.games._rules.rake import rake_of
from pokereval.games._rules.rules import cards_left

_ROLLOUTS = 30
_SAMPLES = 250


def call_bot(view: View) -> Action:
    """Always check, call or stand pat. Where it must discard, its lowest cards go."""
    legal = view.legal
    if legal.discard:
        return draw(sorted(view.cards)[: legal.discard])
    return draw() if legal.draw else CALL


def random_bot(view: View) -> Action:
    """Fold, call or raise at random, but never fold for nothing."""
    _refuse_a_state(view)
    legal, rng = view.legal, view.rng
    if legal.discard:
        return draw(rng.sample(view.cards, legal.discard))
    if legal.draw:
        return draw([card for card in view.cards if rng.random() < 0.5])
    choices = [CALL, *[FOLD] * (legal.can_fold and legal.call > 0)]
    if amounts := legal.raises:
        choices.append(raise_to(rng.randrange(amounts.start, amounts.stop, amounts.step)))
    return rng.choice(choices)


def equity_bot(view: View) -> Action:
    """Play by equity against random hands: raise when it is high, and call when the pot odds pay.

    It draws and discards by trying each choice on random deals.

    >>> from pokereval import arena, games
    >>> state = games.holdem().deal([1000, 1000], seed=1, hands=[None, "As Ad"])
    >>> arena.equity_bot(state.view(1))
    raise_to(23)
    """
    _refuse_a_state(view)
    legal = view.legal
    if legal.discard:
        return draw(_least_missed(view, legal.discard))
    if legal.draw:
        return draw(_best_discards(view))
    share = _pot_share(view)
    fair = 1 / len(view.live)
    if legal.raises and share > fair + (1 - fair) * (0.5 if legal.call else 0.25):
        return raise_to(clamped_raise(legal, view.pot_raise(2 / 3)))
    pot = view.pot + legal.call
    pot -= rake_of(pot, view.rules.rake, view.rules.rake_cap)
    return FOLD if legal.can_fold and share * pot < legal.call else CALL


def _refuse_a_state(view: object) -> None:
    if isinstance(view, State):
        raise wrong_type("a bot's argument", "a view, such as state.view(state.actor)", view)


def _pot_share(view: View) -> float:
    rules, live = view.rules, view.live
    dead = known(
        tuple(chain(*(cards for seat, cards in enumerate(view.up_cards) if seat not in live)))
    )
    needed = len(live) * rules.hole_cards + rules.board_cards + len(dead)
    will_draw = any(street.draw for street in rules.streets[view.street + 1 :])
    fits = (
        len(live) <= MOST_PLAYERS
        and needed <= len(rules.cards)
        and len(view.board) <= rules.board_cards
    )
    has_no_equity = will_draw or rules.wilds or rules.discards
    if has_no_equity or not fits:
        deals = (view.sample(view.rng.getrandbits(64)) for _ in range(_ROLLOUTS))
        return sum(_share_when_called_down(deal, view.seat) for deal in deals) / _ROLLOUTS
    hands, seed = view.hands, view.rng.getrandbits(64)
    players = [known(hands[seat]) for seat in live]
    found = equity(
        players,
        view.board,
        dead,
        rules,
        method="sample",
        samples=_SAMPLES,
        seed=seed,
        threads=1,
    )
    return found.equity[live.index(view.seat)]


def _share_when_called_down(state: State, seat: int) -> float:
    while not state.done:
        if count := state.legal.discard:
            state.apply(draw(_worst_now(state, count)))
        else:
            state.apply(draw() if state.legal.draw else CALL)
    main = state.pots[0]
    return dict(main.won).get(seat, 0) / main.amount if main.amount else 0


def _worst_now(state: State, count: int) -> tuple[Card, ...]:
    """The discards that leave the actor's best hand with the board so far. It is a quick guess."""
    assert state.actor is not None
    cards, ranking = known(state.hands[state.actor]), state.ranking_of(state.actor)
    board = () if state.rules.use else state.board

    def strength_without(gone: tuple[int, ...]) -> int:
        return evaluate([*_without(cards, gone), *board][:MOST_IN_TABLES], ranking)

    places = max(combinations(range(len(cards)), count), key=strength_without)
    return tuple(cards[place] for place in places)


def _least_missed(view: View, count: int) -> tuple[Card, ...]:
    """The discards that leave the best share of the pot, over the same deals for each choice."""
    cards = view.cards
    deals = [view.sample(view.rng.getrandbits(64)) for _ in range(_ROLLOUTS)]

    def share_without(gone: tuple[Card, ...]) -> float:
        states = [deal.copy() for deal in deals]
        for state in states:
            state.apply(draw(gone))
        return sum(_share_when_called_down(state, view.seat) for state in states)

    return max(combinations(cards, count), key=share_without)


def _without(cards: tuple[Card, ...], places: tuple[int, ...]) -> list[Card]:
    return [card for place, card in enumerate(cards) if place not in places]


def _best_discards(view: View) -> tuple[Card, ...]:
    cards, ranking = view.cards, view.ranking
    # So many cards are judged only with the board, if the game has a rule for using it.
    use = view.rules.use if len(cards) > MOST_IN_TABLES else None
    board = view.board if use else ()
    to_come = view.rules.board_cards - len(board) if use else 0
    unseen = cards_left(view.rules, cards + board)

    def strength_after_drawing(places: tuple[int, ...]) -> int:
        kept = _without(cards, places)
        draws = (view.rng.sample(unseen, to_come + len(places)) for _ in range(_ROLLOUTS))
        return sum(
            evaluate(kept + drawn[to_come:], ranking, board=[*board, *drawn[:to_come]], use=use)
            for drawn in draws
        )

    choices = (c for size in range(len(cards) + 1) for c in combinations(range(len(cards)), size))
    return tuple(cards[place] for place in max(choices, key=strength_after_drawing))
