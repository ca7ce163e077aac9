"""Trials of question banks."""

from tests.limits.trials import accepted, alike, trial


@trial("Variants of a question in a bank", "or less")
def variants(user, n):
    export = ("quiz", "export", "--format", "moodle", "-o", user.folder / "bank.xml", "--skill", "cost")
    alike(
        lambda: accepted(user.client.post("/question-banks", data={"skill": "cost", "variants": n})),
        lambda: user.run(*export, "--variants", n),
    )


@trial(
    "Questions in a bank made on the page",
    "questions in all",
    lowered=("MAX_QUESTIONS", 20),
)
def questions(user, n):
    accepted(user.client.post("/question-banks", data={"skill": "cost", "variants": n}))
