"""What each figure means, for those that appear on more than one page."""

NET = "Won less lost, after rake. From buy-ins and cash-outs where recorded, otherwise from the hands."
HANDS = "Hands dealt in and played to an end."
SESSIONS = "A session is one night, or a run of hands at one online table."
LEADER = "The player with the highest net."
WIN_RATE = (
    "Big blinds won per 100 hands; ante games count small bets. It weighs all stakes alike, "
    "so over mixed stakes it can point the other way from the net."
)
RAKE_PAID = "What the house took out of the pots that this player won."
RULINGS = "What accepted rulings move, on top of the net."
TOTAL_RAKE = "All that the house took: rake, jackpot drops and time charges."
DISPUTES = "Hands that broke a rule. A ruling moves no money until you accept it, on the hand's page."
