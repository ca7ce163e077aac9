"""How big and how old a class may be."""

from app.course.plans import limits as plan_limits

MAX_STUDENTS = 2_000
MAX_POLLS = 500
MAX_CLASSES = 5_000
BURST_CLASSES = 5
"""More than this started in one minute, and never joined, give way to new classes on a full server."""
LIFETIME_DAYS = 120
LIFETIME_SECONDS = LIFETIME_DAYS * 24 * 3600

# A plan's own question can be asked in a class, so a teacher's question has the same limits in both.
LONGEST_PROMPT = plan_limits.LONGEST_PROMPT
LONGEST_CHOICE = plan_limits.LONGEST_CHOICE
MAX_CHOICES = plan_limits.MAX_CHOICES

LONGEST_NAME = 40
LONGEST_ENTRY = 40
"""The most characters that “find the costliest text” can allow."""

LONGEST_LIST = 200_000
MAX_LINES = 3_000
MAX_COLUMNS = 200
