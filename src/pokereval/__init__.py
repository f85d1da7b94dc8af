"""A fast, checked poker hand evaluator with jokers and wild cards."""

from pokereval._evaluator import evaluate

__version__ = "0.1.0"

__all__ = [
    "COMBOS",
    "BestHand",
    "Card",
    "Category",
    "Deck",
    "EquityResult",
    "PokerError",
    "Range",
    "Ranking",
    "ShowdownResult",
    "best_hand",
    "category",
    "census",
    "classic_rank",
    "equity",
    "evaluate",
    "evaluate_many",
    "format_cards",
    "get_cmake_dir",
    "get_include",
    "kernel",
    "kernels",
    "parse_cards",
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
    from pokereval._batch import evaluate_many, random_hands
    from pokereval._best_hand import BestHand, best_hand
    from pokereval._cards import Card, format_cards, parse_cards
    from pokereval._census import census
    from pokereval._combos import COMBOS
    from pokereval._deck import Deck
    from pokereval._equity import EquityResult, equity
    from pokereval._errors import PokerError
    from pokereval._kernels import kernel, kernels, set_kernel
    from pokereval._native_paths import get_cmake_dir, get_include
    from pokereval._ranges import Range
    from pokereval._ranking import Ranking
    from pokereval._showdown import ShowdownResult, showdown
    from pokereval._strengths import Category, category, classic_rank
else:
    _SUBPACKAGES = ("arena", "casino", "games", "history", "solver")
    _NAMES_BY_MODULE = {
        "_batch": ("evaluate_many", "random_hands"),
        "_best_hand": ("BestHand", "best_hand"),
        "_cards": ("Card", "format_cards", "parse_cards"),
        "_census": ("census",),
        "_combos": ("COMBOS",),
        "_deck": ("Deck",),
        "_equity": ("EquityResult", "equity"),
        "_errors": ("PokerError",),
        "_kernels": ("kernel", "kernels", "set_kernel"),
        "_native_paths": ("get_cmake_dir", "get_include"),
        "_ranges": ("Range",),
        "_ranking": ("Ranking",),
        "_showdown": ("ShowdownResult", "showdown"),
        "_strengths": ("Category", "category", "classic_rank"),
    }

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name in _SUBPACKAGES:
            return import_module(f"pokereval.{name}")
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                globals()[name] = getattr(import_module(f"pokereval.{module}"), name)
                import_module("pokereval._pickling").publish_functions(globals())
                return globals()[name]
        raise AttributeError(f"module 'pokereval' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, *_SUBPACKAGES, "__version__"]


del TYPE_CHECKING
