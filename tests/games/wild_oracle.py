"""What is wild for a seat, worked out from the text of the cards that a hand dealt."""

from dataclasses import replace

from pokereval import games


def ranking_of(state, seat):
    rules, wild = state.rules, []
    if isinstance(rules.wilds, games.FollowTheQueen):
        seen = [str(card) for card in up_cards_in_order(state)]
        queens = [place for place, card in enumerate(seen) if card[0] == rules.wilds.rank]
        after = seen[queens[-1] + 1 :][:1] if queens else []
        wild = [rules.wilds.rank, *(card[0] for card in after if card != "Jk")]
    elif rules.wilds:
        down = [str(card) for card in state.hands[seat]]
        for card in state.up_cards[seat]:
            down.remove(str(card))
        wild = sorted((card[0] for card in down if card != "Jk"), key="23456789TJQKA".index)[:1]
    return replace(rules.ranking, wild=" ".join([rules.ranking.wild, *wild]))


def up_cards_in_order(state):
    rounds = []
    for event in state.history:
        if event.kind == "street":
            down = state.rules.streets[event.amount].down
            rounds.append([])
        elif event.kind == "deal":
            rounds[-1].append(event.cards[down:])
    return [card for hands in rounds for turn in zip(*hands, strict=True) for card in turn]
