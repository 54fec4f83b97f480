"""One invented game in each site's format. Every final stack here was added up on paper."""

# Hand 1001 leaves 9,450 / 6,700 / 2,950 / 900. In hand 1002, Dee busts to Ann Lee:
# Ann Lee 9,450 - 50 - 850 + 2,300 = 10,850, bob.7 6,250, Seat (x) 2,900.
POKERSTARS = """\
PokerStars Hand #1001: Tournament #77, $10+$10+$2 USD Hold'em No Limit - Level X (200/400) - 2026/03/01 21:05:00 ET
Table '77 1' 9-max Seat #1 is the button
Seat 1: Ann Lee (10000 in chips, $20 bounty)
Seat 2: bob.7 (6000 in chips, $10 bounty)
Seat 4: Seat (x) (3000 in chips, $15.50 bounty)
Seat 7: Dee (1000 in chips, $10 bounty) is sitting out
Ann Lee: posts the ante 50
bob.7: posts the ante 50
Seat (x): posts the ante 50
Dee: posts the ante 50
Dee: posts small blind 50
Ann Lee: posts big blind 400
*** HOLE CARDS ***
Dealt to Ann Lee [Qs Qd]
bob.7: calls 400
Seat (x): folds
Dee: folds
Ann Lee: checks
*** FLOP *** [2c 7d Kh]
Ann Lee: bets 100
bob.7: raises 500 to 600
bob.7 said, "Ann Lee: bets 9000"
Ann Lee: folds
Uncalled bet (500) returned to bob.7
bob.7 collected 1250 from pot
*** SUMMARY ***
Total pot 1250 | Rake 0
Seat 1: Ann Lee (big blind) folded on the Flop
Seat 2: bob.7 collected (1250)
Seat 4: Seat (x) folded before Flop
Seat 7: Dee (small blind) folded before Flop

PokerStars Hand #1002: Tournament #77, $10+$10+$2 USD Hold'em No Limit - Level X (200/400) - 2026/03/01 21:06:10 ET
Table '77 1' 9-max Seat #2 is the button
Seat 1: Ann Lee (9450 in chips, $20 bounty)
Seat 2: bob.7 (6700 in chips, $10 bounty)
Seat 4: Seat (x) (2950 in chips, $15.50 bounty)
Seat 7: Dee (900 in chips, $10 bounty)
Ann Lee: posts the ante 50
bob.7: posts the ante 50
Seat (x): posts the ante 50
Dee: posts the ante 50
Ann Lee: posts small blind 200
bob.7: posts big blind 400
*** HOLE CARDS ***
Dealt to Ann Lee [Qs Jd]
Seat (x): folds
Dee: raises 450 to 850 and is all-in
Ann Lee: calls 650
bob.7: folds
*** FLOP *** [2c 7d Qh]
*** TURN *** [2c 7d Qh] [3s]
*** RIVER *** [2c 7d Qh 3s] [9s]
*** SHOW DOWN ***
Ann Lee collected 2300 from pot
Ann Lee wins $5 for eliminating Dee and their own bounty increases by $5 to $25
Dee finished the tournament in 4th place
*** SUMMARY ***
Total pot 2300 | Rake 0
Seat 1: Ann Lee (small blind) showed [Qs Jd] and won (2300)
Seat 2: bob.7 (big blind) folded before Flop
Seat 4: Seat (x) folded before Flop
Seat 7: Dee showed [Ac 4c] and lost
"""

# The later hand comes first, and has the lower number.
GGPOKER = """\
Poker Hand #TM500: Tournament #88, Daily $5 Hold'em No Limit - Level12(1,000/2,000) - 2026/03/01 22:10:05
Table '3' 8-max Seat #1 is the button
Seat 1: Hero (52,000 in chips)
Seat 2: 40417789 (29,000 in chips)
Seat 3: 9af0c2e1 (19,000 in chips)
40417789: posts small blind 1,000
9af0c2e1: posts big blind 2,000
*** HOLE CARDS ***
Dealt to Hero [Qs 2d]
Hero: raises 2,000 to 4,000
40417789: folds
9af0c2e1: raises 15,000 to 19,000 and is all-in
Hero: folds
Uncalled bet (15,000) returned to 9af0c2e1
*** SHOWDOWN ***
9af0c2e1 collected 9,000 from pot
*** SUMMARY ***
Total pot 9,000 | Rake 0
Seat 1: Hero (button) folded before Flop
Seat 2: 40417789 (small blind) folded before Flop
Seat 3: 9af0c2e1 (big blind) collected (9,000)

Poker Hand #TM900: Tournament #88, Daily $5 Hold'em No Limit - Level12(1,000/2,000) - 2026/03/01 22:09:00
Table '3' 8-max Seat #2 is the button
Seat 1: Hero (51,000 in chips)
Seat 2: 40417789 (29,000 in chips)
Seat 3: 9af0c2e1 (20,000 in chips)
9af0c2e1: posts small blind 1,000
Hero: posts big blind 2,000
*** HOLE CARDS ***
40417789: folds
9af0c2e1: folds
Uncalled bet (1,000) returned to Hero
*** SHOWDOWN ***
Hero collected 2,000 from pot
*** SUMMARY ***
Total pot 2,000 | Rake 0
Seat 1: Hero (big blind) collected (2,000)
Seat 2: 40417789 (button) folded before Flop
Seat 3: 9af0c2e1 (small blind) folded before Flop
"""

# Ann 5,000 - 300 - 400 = 4,300; "B @ b" 3,000 - 700 + 1,500 = 3,800; Cy 2,000 - 100 = 1,900.
_ENTRIES = [
    "-- starting hand #7 (id: abc) (No Limit Texas Hold'em) --",
    'Player stacks: #1 "Ann @ a1" (5000) | #2 "B @ b @ b2" (3000) | #5 "Cy @ c3" (2000)',
    "Your hand is Q♠, 2♦",
    '"B @ b @ b2" posts a small blind of 50',
    '"Cy @ c3" posts a big blind of 100',
    '"Ann @ a1" raises to 300',
    '"B @ b @ b2" calls 300',
    '"Cy @ c3" folds',
    "Flop:  [2♣, 7♦, K♥]",
    '"B @ b @ b2" bets 400',
    '"Ann @ a1" calls 400',
    "Turn: 2♣, 7♦, K♥ [3♠]",
    '"B @ b @ b2" bets 900',
    '"Ann @ a1" folds',
    'Uncalled bet of 900 returned to "B @ b @ b2"',
    '"B @ b @ b2" collected 1500 from pot',
    "-- ending hand #7 --",
]
POKER_NOW_LOG = "entry,at,order\n" + "".join(
    '"{}",2026-03-01T21:00:{:02}.000Z,1772398800{:05}\n'.format(entry.replace('"', '""'), n, n)
    for n, entry in reversed(list(enumerate(_ENTRIES)))
)

POKER_NOW_LEDGER = """\
player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net
"Ann",a1,2026-03-01T20:00:00.000Z,,2000,,5000,3000
"Bob",b2,2026-03-01T20:00:00.000Z,2026-03-01T20:30:00.000Z,2000,0,0,-2000
"Bob",b2,2026-03-01T20:31:00.000Z,,2000,,3000,1000
"Cy",c3,2026-03-01T20:00:00.000Z,2026-03-01T20:45:00.000Z,2000,0,0,-2000
"""

HOLDEM_RESOURCES = """\
{"handdata": {"stacks": [5000000, 3000000, 1500000, 500000]},
 "eqmodel": {"structure": {"chips": 100000, "prizes": {"1": 617.5, "3": 467, "4": 100}}}}
"""

SPREADSHEET = "Name,Chips\nAnn Lee,50000\nBob,30000\nCy,20000\n"
