"""Spots with known values, found by b-inary's postflop-solver. PioSOLVER publishes FLOP's too."""

from pokereval.solver import Spot

WIDE = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,98s,87s,76s,ATo+,KTo+,QTo+,JTo"
TIGHT = "55+,A8s+,KTs+,QTs+,JTs,AJo+,KQo"
BB = (
    "99-22,AJs-A2s,KJs-K2s,Q2s+,J2s+,T4s+,95s+,85s+,74s+,63s+,53s+,43s,"
    "AJo-A2o,K7o+,Q8o+,J8o+,T8o+,97o+,87o,76o"
)
BTN = "22+,A2s+,K2s+,Q4s+,J6s+,T6s+,96s+,85s+,75s+,64s+,54s,A4o+,K9o+,Q9o+,J9o+,T8o+,98o"
RAISER = (
    "88+,A8s+,A5s-A2s:0.5,AJo+,ATo:0.75,K9s+,KQo,KJo:0.75,KTo:0.25,Q9s+,QJo:0.5,J8s+,JTo:0.25,"
    "T8s+,T7s:0.45,97s+,96s:0.45,87s,86s:0.75,85s:0.45,75s+:0.75,74s:0.45,65s:0.75,64s:0.5,"
    "63s:0.45,54s:0.75,53s:0.5,52s:0.45,43s:0.5,42s:0.45,32s:0.45"
)
CALLER = (
    "AA:0.25,99-22,AJs-A2s,AQo-A8o,K2s+,K9o+,Q2s+,Q9o+,J6s+,J9o+,T6s+,T9o,96s+,95s:0.5,98o,86s+,"
    "85s:0.5,75s+,74s:0.5,64s+,63s:0.5,54s,53s:0.5,43s"
)

RIVER = Spot(BB, BTN, "Ks8d3h5cJd", 200, 900, "33%,75%,150%")
TURN = Spot(BB, BTN, "Ks8d3h5c", 200, 900, "33%,75%")
SMALL_TURN = Spot(WIDE, TIGHT, "Ks8d3h5c", 200, 900, "50%")
RAKED_TURN = Spot(WIDE, TIGHT, "Ks8d3h5c", 200, 900, "50%", rake="5%", rake_cap=15)
PAIRED = Spot(WIDE, TIGHT, "9h7h2h2c", 200, 900, "50%")
UNEVEN_SUITS = Spot("TT+,AQs+,AhKd:0.5", "99-66,AJs-A9s,KQs", "8h7h2h", 200, 300, "50%")
FLOP = Spot(
    RAISER, CALLER, "QsJh2h", 180, 910, {"flop": "52%", "turn": "55%", "river": "70%"}, "45%"
)
SINGLE_RAISED = Spot(
    BB, BTN, "Ks7d2c", 550, 9750, "33%,75%", "60%", max_raises=2, all_in_threshold=0.67, leads=False
)
