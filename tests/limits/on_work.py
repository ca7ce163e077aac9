"""Trials of the work that a text asks for, and of an owner's share of the store."""

from types import SimpleNamespace

from app.store import quota
from app.store.database import database
from app.store.trained_tables import tokenizers
from app.views.work import check_work
from mergelab.errors import TooMuch
from tests.limits.trials import Refused, trial


def check(text, *normalisers):
    try:
        check_work([SimpleNamespace(cutter=SimpleNamespace(normalise=each)) for each in normalisers], text)
    except TooMuch as problem:
        raise Refused(problem) from None


@trial("A text's work", "fewer tokenizers")
def work(user, n):
    check("a" * -(-n // 2), str, str)


@trial("A text's growth when normalised", "Normalising makes this text too long")
def growth(user, n):
    check("a" * 1000, lambda text: text * n)


@trial(
    "A text's work in a widget without pages",
    "fewer tokenizers",
    lowered=("UNPAGED_WORK_LIMIT", 600),
    far=2,
)
def unpaged_work(user, n):
    user.widget("indentation", text="a" * -(-n // 2), models="verne-en-bytes,verne-fr-bytes")


def store_one_more(user):
    """With the store full, but for a tokenizer that may give way."""
    cookies = dict(user.client.cookies)
    user.client.cookies.clear()
    user.start()
    user.client.cookies.clear()
    user.client.cookies.update(cookies)
    with database(user.client.app.state.settings).reading() as connection:
        user.patch.setattr(quota, "MAX_TOKENIZERS", len(connection.execute(tokenizers.select()).all()))
    user.start(words="pug 1")


@trial("One browser's share of tokenizers", "no room", lowered=("SHARE_TOKENIZERS", 3), far=2)
def share(user, n):
    for k in range(n - 1):
        user.start(words=f"hug {k + 1}")
    store_one_more(user)


@trial("One browser's share of the size", "no room", far=2)
def share_of_bytes(user, n):
    """The first is said to be so large that the second brings the total to n."""
    first, second = user.start(), user.start(words="pug 1")
    with database(user.client.app.state.settings).writing() as connection:
        size = connection.execute(tokenizers.select().filter_by(name=second)).one().size
        connection.execute(tokenizers.update().filter_by(name=first).values(size=n - size))
    user.post(f"/train/{second}/delete")
    store_one_more(user)
