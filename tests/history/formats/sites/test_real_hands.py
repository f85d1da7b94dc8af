"""Every real hand, against a plain sum of its lines that shares no code with the reader."""

import pickle
import re
from collections import Counter
from decimal import Decimal
from functools import cache

import pytest

from pokereval import history
from tests.history.formats.sites.texts import only
from tests.history.real_hands import real_hands

UNSOUND = {
    "97304860968": "cancelled",
    "91779433920": "cancelled",
    "911991958295": "cancelled",
    "99907494924": "cut off",
    "96935588223": "cut off",
    "964556111731": "cut off",
    "953713702548": "cut off",
    "979253844633": "cut off",
    "972778443340": "3 different cards",  # its flop is the four hole cards of a player
    "93629563831": "the discards are not named",  # and each draw deals the same five cards again
    "93050449145": "not a list of cards",  # the last card is "of", and the winner shows three
}
SUM = r"\D{0,4}?(\d[\d,]*(?:\.\d+)?)"


@cache
def texts():
    """Each hand's text by its number."""
    found = {}
    for file in real_hands("sites").glob("*/*.txt"):
        try:
            text = file.read_text("utf-8-sig")
        except UnicodeDecodeError:
            text = file.read_text("cp1252")
        for part in re.split(r"(?=Poker(?:Stars)?[A-Za-z ]* (?:Hand|Game) #)", text)[1:]:
            found[re.search(r"#(\w+):", part)[1]] = part
    return found


@cache
def read_all():
    errors = []
    folders = (real_hands(f"sites/{site}") for site in ("pokerstars", "ggpoker"))
    return [it for each in folders for it in history.read(each, on_error=errors.append)], errors


def amount(pattern, text):
    found = re.search(pattern.removesuffix("#") + SUM, text)
    return Decimal(found[1].replace(",", "")) if found else 0


def stated_nets(text):
    names = re.findall(r"^Seat \d+: (.+) \([^(]* in chips", text, re.MULTILINE)
    nets, bets = Counter(), Counter()
    for line in [*text.partition("*** SUMMARY")[0].splitlines(), "*** END"]:
        if re.match(r"\*\*\* (?!HOLE|DEALING|3rd|PRE-)|.*: (discards|stands pat)", line):
            (top, most), (_, second) = (*bets.most_common(2), ("", 0), ("", 0))[:2]
            nets[top] += most - second  # the bet that nobody called
            bets.clear()
        for name in names:
            if not line.startswith((f"{name}: ", f"{name} collected", f"{name} cashed")):
                continue
            words = line[len(name) :]
            bet = amount(": (?:calls|bets|brings in for|posts (?:small|big|button) blind) #", words)
            if total := amount(": (?:raises .* to|straddle) #", words):
                bet = total - bets[name]
            bets[name] += bet
            nets[name] -= bet + amount(": posts (?:the ante|missed blind) #", words)
            nets[name] -= amount(r"(?:Cashout Risk|premium of all-in insurance) \(#", words)
            nets[name] += amount(r"(?:collected |the hand for |Receives Cashout \()#", words)
    return {name: net for name, net in nets.items() if net}


def test_only_unsound_hands_are_reported():
    records, errors = read_all()
    reported = {re.search(r", hand (\w+), line \d+", str(each))[1]: str(each) for each in errors}
    assert len(errors) == len(UNSOUND)
    assert all(why in reported[number] for number, why in UNSOUND.items())
    assert {record.hand_id for record in records} == texts().keys() - UNSOUND.keys()
    assert len(records) == 1241


@pytest.mark.slow
def test_every_hand_replays_to_the_amounts_that_it_states():
    for record in read_all()[0]:
        text, replay = texts()[record.hand_id], record.replay()
        assert replay.done and replay.mismatch is None, record
        nets = {name: net for name, net in zip(record.players, replay.net, strict=True) if net}
        assert nets == stated_nets(text), record
        assert replay.rake == amount(r"\| Rake #", text) + amount(r"\| Jackpot #", text)
        for name, stack in zip(record.players, record.starting_stacks, strict=True):
            assert stack == amount(rf"Seat \d+: {re.escape(name)} \(" + "#", text)


@pytest.mark.slow
def test_swapping_a_winners_cards_with_a_losers_is_a_mismatch():
    swapped = 0
    for number, text in texts().items():
        winner = re.search(r"showed \[(.*?)\] and won(?!.*and lost)", text)
        loser = re.search(r"showed \[(.*?)\] and lost(?!.*and won)", text)
        # With side pots, the loser of one may hold cards that would have won another.
        if winner and loser and number not in UNSOUND and "side pot" not in text:
            # Only the cards decide here, since every line that shows them is changed alike.
            lines = re.sub(r"showed \[.*?\]", "showed", text).splitlines()
            first, second = (
                next(n for n, line in enumerate(lines) if shows(line, cards[1]))
                for cards in (winner, loser)
            )
            lines[first] = re.sub(r"shows \[.*?\]", f"shows [{loser[1]}]", lines[first])
            lines[second] = re.sub(r"shows \[.*?\]", f"shows [{winner[1]}]", lines[second])
            if "SECOND SHOW DOWN" not in text:  # which shows each hand again
                assert "the play awards" in str(only("\n".join(lines)).replay().mismatch), number
                swapped += 1
    assert swapped > 200


def shows(line, cards):
    found = re.search(r": shows \[(.*?)\]", line)
    return found and sorted(found[1].split()) == sorted(cards.split())


@pytest.mark.slow
def test_records_and_their_states_pickle():
    for record in read_all()[0]:
        state = record.replay().state
        if any(
            seat not in state.live and not state.stacks[seat] for seat in range(len(state.stacks))
        ):
            assert all(pickle.loads(pickle.dumps(step)).state.log for step in record.steps())
        assert pickle.loads(pickle.dumps(state)).payoffs == state.payoffs
