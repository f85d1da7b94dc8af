"""Times each everyday call in each form of its arguments, to show which ones fall off a cliff.

Run `python -m bench.survey [WORD...]`. The words choose groups by name. A line is marked where it
takes ten times as long as the quickest of its group.
"""

import sys
import time
import timeit

import numpy as np

import pokereval as pe
from pokereval import solver

DEALS = 200
CLIFF = 10
RANKINGS = (
    *("high", "short-deck", "ace-to-five", "eight-or-better", "deuce-to-seven", "badugi"),
    *("joker", "deuces-wild", "pai-gow"),
)
SYMBOLS = str.maketrans("cdhs", "♣♦♥♠")
FORMS = {
    "list": np.ndarray.tolist,
    "tuple": lambda row: tuple(row.tolist()),
    "Cards": pe.parse_cards,
    "text": pe.format_cards,
    "text with commas and 10": lambda row: (
        pe.format_cards(row).replace(" ", ", ").replace("T", "10")
    ),
    "text with symbols": lambda row: pe.format_cards(row).replace(" ", ", ").translate(SYMBOLS),
    "list of texts": lambda row: pe.format_cards(row).split(),
    "uint8 row": lambda row: row,
    "strided int64 row": lambda row: np.repeat(row.astype(np.int64), 2)[::2],
    "NumPy ints": list,
    "bytes": bytes,
    "set": lambda row: set(row.tolist()),
}

# Each call, and the sizes of the sets of cards a, b and c that it takes.
CARD_CALLS = {
    "evaluate(a)": (7,),
    "evaluate(a, board=b)": (2, 5),
    "evaluate(a, board=b, use=2)": (4, 5),
    "parse_cards(a)": (7,),
    "format_cards(a)": (7,),
    "best_hand(a)": (7,),
    "Deck(seed=1, without=a)": (2,),
    "showdown([a, b], c)": (2, 2, 5),
    "equity([a, b], c)": (2, 2, 3),
    "equity([a, 'random'], b)": (2, 5),
    "equity([a, wide], b)": (2, 5),
    "indexer.index(a)": (7,),
    "solver.Showdown(a)": (5,),
}
RANKED_CALLS = {
    "evaluate(a, ranking)": (7,),
    "evaluate(a, ranking=ranking)": (5,),
    "evaluate(a, ranking, board=b, use=2)": (4, 5),
    "category(evaluate(a, ranking), ranking)": (7,),
    "best_hand(a, ranking)": (7,),
    "Deck(ranking, 1, a)": (2,),
    "showdown([a, b], c, ranking=ranking)": (2, 2, 5),
    "equity([a, b], c, ranking=ranking)": (2, 2, 3),
    "solver.Showdown(a, ranking)": (5,),
}
OTHER_CALLS = {
    "Card": ["Card('As')", "Card(51)", "Card(card)", "Card(numpy_id)", "Card('A♠')"],
    "One card": ["evaluate(card)", "evaluate([card])", "parse_cards(card)", "card.rank"],
    "Generators": ["list(c for c in hand)", "evaluate(c for c in hand)", "evaluate(iter(hand))"],
    "One strength": [
        f"{call}({strength}{ranking})"
        for call in ("category", "classic_rank")
        for strength in ("strength", "numpy_strength")
        for ranking in ("", ", joker")
    ],
    "100,000 strengths": [
        *("evaluate_many(hands, threads=1)", "category(strengths)", "classic_rank(strengths)"),
        *("category(wide_strengths)", "category(listed_strengths)"),
    ],
    "100,000 rows": [
        *(f"evaluate_many({rows}, threads=1)" for rows in ("hands", "wide_hands", "columns")),
        "random_hands(100_000, seed=1)",
    ],
    "Small arrays": [
        *("evaluate_many(few)", "category(strengths[:10])", "random_hands(10, seed=1)"),
        *("indexer.index(few)", "indexer.unindex(3, 12345)", "indexer.unindex(3, [1, 2, 3])"),
    ],
    "Indexing 100,000": ["indexer.index(hands)", "indexer.unindex(3, wide_strengths)"],
    "Ranking": ["Ranking()", "Ranking(jokers=1)", "Ranking(wild='2')"],
    "Range": ["Range('AKs')", "Range(wide_text)", "Range('15%')", "Range.top(0.15)"],
    "Range's members": ["len(wide)", "wide | wide", "'AsKs' in wide", "str(wide)"],
    "Showdown.values": [
        *(f"river.values({reach})" for reach in ("reach", "single_reach", "strided_reach")),
        *("river.values(listed_reach)", "river.fold_values(reach)"),
    ],
    "equity_histograms": [
        *("solver.equity_histograms('2c7dJh9s3s')", "solver.equity_histograms('2c7dJh9s')"),
    ],
    "Whole arrays of 1,000": [
        f"{call}({rows}[:1000, :2], {rows}[:1000, 2:6], threads=1)"
        for call in ("equity_many", "potential_many")
        for rows in ("hands", "wide_hands", "columns")
    ],
    "census": [f"census(4, {ranking!r}, threads=1)" for ranking in RANKINGS],
}


def named_values():
    hands = pe.random_hands(100_000, seed=1)
    strengths = pe.evaluate_many(hands)
    wide_text = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,98s,87s,76s,ATo+,KTo+,QTo+,JTo"
    reach = np.random.default_rng(1).random(1326)
    return {name: getattr(pe, name) for name in pe.__all__} | {
        "solver": solver,
        "indexer": solver.Indexer([2, 3, 1, 1]),
        "river": solver.Showdown("2c7dJh9s3s"),
        "joker": pe.Ranking(jokers=1),
        "wide_text": wide_text,
        "wide": pe.Range(wide_text),
        "card": pe.Card("As"),
        "numpy_id": hands[0, 0],
        "hand": hands[0].tolist(),
        "few": hands[:10],
        "hands": hands,
        "wide_hands": hands.astype(np.int64),
        "columns": np.asfortranarray(hands),
        "strength": int(strengths[0]),
        "numpy_strength": strengths[0],
        "strengths": strengths,
        "wide_strengths": strengths.astype(np.int64),
        "listed_strengths": strengths.tolist(),
        "reach": reach,
        "single_reach": reach.astype(np.float32),
        "strided_reach": np.repeat(reach, 2)[::2],
        "listed_reach": reach.tolist(),
    }


def deals(sizes, form, rankings):
    """Rows of (ranking, a, b, c), with the rankings in turn."""
    rows = pe.random_hands(DEALS, sum(sizes), rankings[0], seed=1)
    ends = np.cumsum([*sizes, 0, 0][:3])
    return [
        (rankings[number % len(rankings)], *map(form, np.split(row, ends)[:3]))
        for number, row in enumerate(rows)
    ]


def groups():
    """Each group's name, and its lines: a label, a call and the deals to make it on."""
    for call, sizes in CARD_CALLS.items():
        yield call, [(name, call, deals(sizes, form, ["high"])) for name, form in FORMS.items()]
    turns = {name: [name] for name in RANKINGS} | {
        "an object": [pe.Ranking()],
        "names in turn": ["high", "ace-to-five"],
        "objects in turn": [pe.Ranking(), pe.Ranking("ace-to-five")],
    }
    for call, sizes in RANKED_CALLS.items():
        lines = [(name, call, deals(sizes, FORMS["list"], each)) for name, each in turns.items()]
        yield call, lines
        if call == "evaluate(a, ranking)":
            lines = [(name, call, deals(sizes, pe.format_cards, [name])) for name in RANKINGS]
            yield f"{call} on text", lines
    for group, calls in OTHER_CALLS.items():
        yield group, [(call, call, [(None,) * 4]) for call in calls]


def seconds(call, rows, values):
    """The least processor time a call, which other work on the machine disturbs least."""
    loop = f"for ranking, a, b, c in rows: {call}"
    timer = timeit.Timer(loop, timer=time.process_time, globals=values | {"rows": rows})
    timer.timeit(1)
    number = max(1, int(0.002 / max(timer.timeit(1), 1e-6)))
    return min(timer.repeat(3, number)) / number / len(rows)


def main(words):
    values = named_values()
    for group, lines in groups():
        if words and not any(word in group for word in words):
            continue
        times = {}
        for label, call, rows in lines:
            try:
                times[label] = seconds(call, rows, values)
            except pe.PokerError as error:
                print(f"{group} refuses {label}: {error}")
        print(group)
        for label, took in times.items():
            ratio = took / min(times.values())
            print(f"  {took * 1e6:10.3f} us  {label}{f'  <- {ratio:.0f}x' * (ratio >= CLIFF)}")


if __name__ == "__main__":
    main(sys.argv[1:])
