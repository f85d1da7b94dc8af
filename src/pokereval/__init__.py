"""A fast, checked poker library: hands with wild cards, equity, a solver, games and bots."""

import sys

from pokereval._evaluator import evaluate

__version__ = "0.2.0"

__all__ = [
    "COMBOS",
    "NO_CARD",
    "BestHand",
    "Card",
    "Category",
    "Deck",
    "Draw",
    "Equities",
    "EquityResult",
    "HandClass",
    "HandClasses",
    "Made",
    "OmahaRange",
    "PokerError",
    "Potentials",
    "Range",
    "Ranking",
    "ShowdownResult",
    "best_hand",
    "category",
    "census",
    "classic_rank",
    "classify",
    "classify_many",
    "combo_index",
    "equity",
    "equity_many",
    "evaluate",
    "evaluate_many",
    "format_cards",
    "get_cmake_dir",
    "get_include",
    "kernel",
    "kernels",
    "parse_cards",
    "potential_many",
    "random_hands",
    "set_kernel",
    "showdown",
]

# Importing `typing` for this would take longer than importing the package.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from pokereval import arena as arena
    from pokereval import casino as casino
    from pokereval import games as games
    from pokereval import history as history
    from pokereval import solver as solver
    from pokereval._cards.cards import NO_CARD, Card, format_cards, parse_cards
    from pokereval._checks.errors import PokerError
    from pokereval._classes.classify import HandClass, HandClasses, classify, classify_many
    from pokereval._classes.names import Draw, Made
    from pokereval._equity.calculate import equity
    from pokereval._equity.many import Equities, Potentials, equity_many, potential_many
    from pokereval._equity.result import EquityResult
    from pokereval._equity.showdown import ShowdownResult, showdown
    from pokereval._native import get_cmake_dir, get_include, kernel, kernels, set_kernel
    from pokereval._ranges.combos import COMBOS, combo_index
    from pokereval._ranges.holdem.range import Range
    from pokereval._ranges.omaha.range import OmahaRange
    from pokereval._ranking.batch import census, evaluate_many, random_hands
    from pokereval._ranking.best_hand import BestHand, best_hand
    from pokereval._ranking.deck import Deck
    from pokereval._ranking.ranking import Ranking
    from pokereval._ranking.strengths import Category, category, classic_rank
else:
    _SUBPACKAGES = ("arena", "casino", "games", "history", "solver")
    _NAMES_BY_MODULE = {
        "": _SUBPACKAGES,
        "_cards.cards": ("NO_CARD", "Card", "format_cards", "parse_cards"),
        "_checks.errors": ("PokerError",),
        "_classes.classify": ("HandClass", "HandClasses", "classify", "classify_many"),
        "_classes.names": ("Draw", "Made"),
        "_equity.calculate": ("equity",),
        "_equity.many": ("Equities", "Potentials", "equity_many", "potential_many"),
        "_equity.result": ("EquityResult",),
        "_equity.showdown": ("ShowdownResult", "showdown"),
        "_native": ("get_cmake_dir", "get_include", "kernel", "kernels", "set_kernel"),
        "_ranges.combos": ("COMBOS", "combo_index"),
        "_ranges.holdem.range": ("Range",),
        "_ranges.omaha.range": ("OmahaRange",),
        "_ranking.batch": ("census", "evaluate_many", "random_hands"),
        "_ranking.best_hand": ("BestHand", "best_hand"),
        "_ranking.deck": ("Deck",),
        "_ranking.ranking": ("Ranking",),
        "_ranking.strengths": ("Category", "category", "classic_rank"),
    }

    class _MovedModules:
        """Python asks this last, so only for a module that is gone. Stored pickles name some."""

        @staticmethod
        def find_spec(name: str, *_: object) -> object:
            if not name.startswith("pokereval."):
                return None
            from pokereval._redirects import find_spec

            return find_spec(name)

    sys.meta_path.append(_MovedModules)

    def __getattr__(name: str) -> object:
        from pokereval._lazy import load

        return load(globals(), _NAMES_BY_MODULE, name)

    def __dir__() -> list[str]:
        return [*__all__, *_SUBPACKAGES, "__version__"]


del TYPE_CHECKING, sys
