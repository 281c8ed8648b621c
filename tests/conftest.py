import os
import time

# Poker Now games are dated by the computer's zone.
os.environ["TZ"] = "UTC"
getattr(time, "tzset", lambda: None)()
