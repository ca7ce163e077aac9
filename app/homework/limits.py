"""How big and how old a homework may be."""

DAY = 24 * 3600

MAX_ENTRIES = 3_000
"""Room for 2,000 students and their false starts."""
MAX_SPARE_ENTRIES = 200
"""From one network, in a full homework. A flood from one place thus leaves room for everywhere else."""
BURST_ENTRIES = 20
"""More than this started in one minute, with no answer, give way to newcomers in a full homework."""
MAX_HOMEWORKS = 5_000
BURST_HOMEWORKS = 5
"""More than this set in one minute, and never started, give way to new homework on a full server."""
MAX_QUESTIONS = 50
MAX_OF_A_SKILL = 5
MAX_TRIES = 10
MAX_DAYS_AHEAD = 365
LIFETIME_DAYS = 365
"""From the last closing time, so that marks outlast the term and its appeals."""

LONGEST_TITLE = 80
LONGEST_ID = 64
