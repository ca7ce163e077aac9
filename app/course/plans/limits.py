"""How big a plan may be."""

MAX_ITEMS = 150
MAX_WIDGETS = 20
REMOVED_KEPT = 20
LONGEST_TITLE = 100
LONGEST_WORDS = 600
LONGEST_NOTES = 4_000
LONGEST_PROMPT = 200
LONGEST_CHOICE = 100
MAX_CHOICES = 6
LONGEST_COUNTED = 200
"""The text of a question that asks how many tokens it takes."""
LONGEST_SETTING = 2_000
MAX_MINUTES = 600
LARGEST_PLAN = 100_000
"""In bytes, as it is stored."""
LARGEST_FILE = 1_000_000
"""An editor may have indented the file, or saved it as UTF-16."""
