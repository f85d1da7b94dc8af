from pokereval._ranking.ranking import Ranking

def ranking_handle(ranking: Ranking | str) -> int: ...

__pyx_capi__: dict[str, object]
