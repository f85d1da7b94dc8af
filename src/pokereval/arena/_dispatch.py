"""Has the stretches of a match played, here or on an executor, and hands them back in order."""

import pickle
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Executor, Future, ProcessPoolExecutor

from pokereval._arguments import wrong_type
from pokereval._errors import PokerError
from pokereval.arena._hands import BotError, Stretch, Terms, play_stretch

# Only so many are under way, so that memory does not grow with the match.
_IN_FLIGHT, _IN_FLIGHT_WITH_RECORDS = 256, 32
_RETRIES = 2


def check_executor(executor: Executor | None, terms: Terms) -> None:
    if executor is not None and not hasattr(executor, "submit"):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)
    if isinstance(executor, ProcessPoolExecutor):
        try:
            pickle.dumps(terms.bots)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise PokerError(f"a process pool needs bots that can be pickled: {error}") from None


def play_in_order(
    terms: Terms, spans: Iterable[range], executor: Executor | None
) -> Generator[Stretch, None, None]:
    if executor is None:
        yield from (play_stretch(terms, orbits) for orbits in spans)
        return
    waiting: deque[tuple[range, Future[Stretch]]] = deque()

    def oldest() -> Stretch:
        # Dask's executor fails a future whose worker dies just as the result arrives. A bot's
        # own faults all come as BotError, so any other is worth another try.
        for _ in range(_RETRIES):
            orbits, future = waiting[0]
            error = future.exception()
            if error is None or isinstance(error, BotError) or not isinstance(error, Exception):
                break
            waiting[0] = orbits, executor.submit(play_stretch, terms, orbits)
        stretch = waiting[0][1].result()
        waiting.popleft()
        return stretch

    try:
        for orbits in spans:
            waiting.append((orbits, executor.submit(play_stretch, terms, orbits)))
            if len(waiting) >= (_IN_FLIGHT_WITH_RECORDS if terms.keeps_records else _IN_FLIGHT):
                yield oldest()
        while waiting:
            yield oldest()
    finally:
        for _, future in waiting:
            future.cancel()
