"""Many varied hands in PokerStars' text, made from the play of the real Pluribus hands."""

import random
from datetime import datetime, timedelta
from itertools import count

from pokereval import games, history
from tests.history.real_hands import real_hands

_STREETS = ("HOLE CARDS", "FLOP", "TURN", "RIVER")


def write_hands(folder, hands, in_a_file=500):
    """Each gets new cards, names, stacks and stakes, so that no cache has seen it before."""
    plays = [each.replay().state.moves for each in history.read(real_hands("phh/pluribus.phhs"))]
    rng, texts = random.Random(1), []
    for number in count(250_000_000_000):
        blind = rng.choice([2, 10, 50, 100, 200])
        rules = games.holdem(blinds=(blind // 2, blind), rake="5%")
        state = rules.deal([rng.randrange(100 * blind, 250 * blind) for _ in range(6)], number)
        for move in rng.choice(plays):
            if not state.done:
                amounts, amount = state.legal.raises, move.amount * blind // 100
                if move.amount and amounts:
                    move = games.raise_to(min(max(amount, amounts[0]), amounts[-1]))
                state.apply(games.CALL if move.amount and not amounts else move)
        while not state.done:
            state.apply(games.CALL)
        names = ["Ann", *(f"player{each}" for each in rng.sample(range(3000), 5))]
        rng.shuffle(names)
        texts.append(_text_of(state, number, names))
        if len(texts) == hands:
            break
    for start in range(0, hands, in_a_file):
        (folder / f"{start}.txt").write_text("".join(texts[start : start + in_a_file]))


def _money(cents):
    return f"${cents / 100:.2f}".removesuffix(".00")


def _cards(cards):
    return f"[{' '.join(map(str, cards))}]"


def _text_of(state, number, names):
    small, big = state.rules.blinds
    time = datetime(2024, 1, 1) + timedelta(minutes=number % 10**6)
    lines = [
        f"PokerStars Hand #{number}:  Hold'em No Limit ({_money(small)}/{_money(big)} USD) - "
        f"{time:%Y/%m/%d %H:%M:%S} ET",
        f"Table 'Table {number // 500 % 1000}' 6-max Seat #6 is the button",
        *(
            f"Seat {seat + 1}: {name} ({_money(stack)} in chips)"
            for seat, (name, stack) in enumerate(zip(names, state.starting_stacks, strict=True))
        ),
    ]
    price, street, won = big, 0, [0] * len(names)
    outcomes = ["collected"] * len(names)
    for kind, seat, amount, cards in state.history:
        name, money = None if seat is None else names[seat], _money(amount)
        if kind == "street":
            street, price = amount, 0 if amount else price
            lines += [] if street else ["*** HOLE CARDS ***"]
        elif kind == "board":
            before = f"{_cards(state.board[: street + 1])} " * (street > 1)
            lines.append(f"*** {_STREETS[street]} *** {before}{_cards(cards)}")
        elif kind == "deal" and name == "Ann":
            lines.append(f"Dealt to Ann {_cards(cards)}")
        elif kind == "blind":
            lines.append(f"{name}: posts {'big' if seat else 'small'} blind {money}")
        elif kind in ("fold", "check"):
            lines.append(f"{name}: {kind}s ")
            if kind == "fold":
                outcomes[seat] = (
                    f"folded on the {_STREETS[street].title()}" if street else "folded before Flop"
                )
        elif kind in ("call", "bet"):
            lines.append(f"{name}: {kind}s {money}")
            price = max(price, amount)
        elif kind == "raise":
            lines.append(f"{name}: raises {_money(amount - price)} to {money}")
            price = amount
        elif kind == "return":
            lines.append(f"Uncalled bet ({money}) returned to {name}")
        elif kind == "show":
            lines.append(f"{name}: shows {_cards(cards)}")
            outcomes[seat] = f"showed {_cards(cards)} and"
        elif kind == "win":
            lines.append(f"{name} collected {money} from pot")
            won[seat] += amount
    lines += [
        "*** SUMMARY ***",
        f"Total pot {_money(sum(won) + state.rake)} | Rake {_money(state.rake)}",
    ]
    lines += [f"Board {_cards(state.board)}"] * bool(state.board)
    for seat, outcome in enumerate(outcomes):
        if outcome.startswith("showed"):
            outcome += " won" if won[seat] else " lost"
        lines.append(
            f"Seat {seat + 1}: {names[seat]} {outcome}"
            + f" ({_money(won[seat])})" * bool(won[seat])
        )
    return "\n".join(lines) + "\n\n\n"
