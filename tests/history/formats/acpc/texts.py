"""Made-up game files and logs."""

_CARDS = "numRounds = 4\nnumHoleCards = 2\nnumBoardCards = 0 3 1 1\nnumRanks = 13\nnumSuits = 4\n"
NO_LIMIT = f"""GAMEDEF
nolimit
numPlayers = 2
stack = 400 400
blind = 2 1
firstPlayer = 2 1 1 1
{_CARDS}END GAMEDEF
"""
LIMIT = f"""GAMEDEF
limit
numPlayers = 3
blind = 1 2 0
raiseSize = 2 2 4 8
maxRaises = 2 3 3 3
firstPlayer = 3 1 1 1
{_CARDS}END GAMEDEF
"""

NO_LIMIT_LOG = """# name/game/hands/seed final games/holdem.nolimit.2p.reverse_blinds.game 3 1
STATE:0:r250c/cr700f:7c2d|AsKs/Kd8h3c:-250|250:Ann|Bob
STATE:1:cr20000c///:QhQd|JcTc/2s5d9h/4c/Kh:20000|-20000:Bob|Ann
STATE:2:f:9s9d|8c3h:50|-50:Ann|Bob
SCORE:-20200|20200:Ann|Bob
"""
LIMIT_LOG = """# name/game/hands/seed ring holdem.limit.3p.game 2 1
STATE:0:rcf/rc/cc/crf:Ah4h|7c2d|KsQs/Kd8h3c/5s/Jd:-30|-10|40:Ann|Bob|Cat
STATE:1:cfc/cc/cc/cc:7c2d|Ah4h|Ad4d/Kd8h3c/5s/Jc:-5|2.5|2.5:Cat|Ann|Bob
SCORE:-27.5|-7.5|35:Ann|Bob|Cat
"""
LOGS = [NO_LIMIT_LOG, LIMIT_LOG, NO_LIMIT_LOG.partition("\n")[2], LIMIT_LOG.partition("\n")[2]]
