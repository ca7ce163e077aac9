"""Trials of training in the browser."""

import time
from contextlib import closing, contextmanager

import mergelab
from app.models import trained
from app.store import quota
from app.store.database import database
from app.store.trained_tables import tokenizers
from app.training import pool
from app.training.tasks import Training, Upload
from mergelab.corpus.mix import Counts, WeightedSource
from mergelab.corpus.samples import sample_text
from mergelab.errors import Problem
from mergelab.recipe import Recipe
from tests.limits.on_pages import prose
from tests.limits.trials import Refused, accepted, alike, refuse_if, trial
from tests.training.slow import Hungry


@contextmanager
def own_pool(user, **options):
    """A pool that serves the app for the length of a block."""
    state, usual = user.client.app.state, user.client.app.state.jobs
    with closing(pool.Pool(state.settings, **options)) as state.jobs:
        try:
            yield state.jobs
        finally:
            state.jobs = usual


def train(user, **fields):
    user.wait_for(user.start(**fields))


def queue(user, n, new_browsers):
    """Trainings that stay in the queue, because the only worker is taken."""
    with own_pool(user, workers=1) as jobs:
        jobs.workers.submit(time.sleep, 600)
        for _ in range(n):
            user.start(corpus="sample")
            if new_browsers:
                user.client.cookies.clear()


def compare(user, files):
    name = user.start("/compare/files", files=files, models="verne-en-bytes")
    user.post(f"/compare/files/{name}/cancel")


@trial("Pasted text", "the limit here is", far=7)
def pasted(user, n):
    train(user, corpus="text", text=prose(n))


@trial("A typed word's count", "a whole count from 1 to", far=10**100)
def count(user, n):
    user.widget("training", words=f"hug {n}")


@trial("A training's files and texts together", "at most 20 MB|more than the server accepts", far=3)
def upload(user, n):
    files = {"files": ("long.txt", prose(n).encode())}
    alike(lambda: train(user, corpus="files", files=files), lambda: compare(user, files))


@trial("Texts in a mix", "50")
def parts(user, n):
    files = [("files", (f"{k}.txt", b"hug pug")) for k in range(n)]
    with_words = {"weight_words": 1, "weight_files": 1, "weight_udhr": 0, "weight_udhr2": 0}
    alike(
        lambda: train(user, corpus="files", files=files),
        lambda: train(user, corpus="mix", files=files[1:], **with_words),
        lambda: compare(user, files),
    )


@trial("Merges learned in the browser", "at most 50,000 merges", far=9)
def merges(user, n):
    train(user, corpus="sample", size=n)


@trial("A vocabulary learned in the browser", "65,536 tokens", far=7)
def vocabulary(user, n):
    train(user, corpus="sample", size=n, unit="tokens")


@trial("An uploaded model's vocabulary", "more than 300 tokens", lowered=("MAX_UPLOADED_TOKENS", 300), far=2)
def uploaded_vocabulary(user, n):
    """In this process, since a worker would not see the lowered limit."""
    mergelab.train(sample_text("english"), vocab_size=n).save(path := user.folder / "model.json")
    try:
        Upload("", path.read_bytes()).run(lambda *progress: None)
    except Problem as problem:
        raise Refused(problem) from None


@trial("A corpus for Unigram", "Unigram takes 20", lowered=("MAX_UNIGRAM_CHARACTERS", 20))
def unigram_corpus(user, n):
    """In this process, since a worker would not see the lowered limit."""
    words = Counts({chr(0x4E00 + place): 5 for place in range(n)})
    try:
        Training("", (WeightedSource(words),), Recipe("unigram", split="none")).run(lambda *progress: None)
    except Problem as problem:
        raise Refused(problem) from None


@trial("A training's time", "stopped after 600 seconds")
def seconds(user, n):
    """One that takes longer than the limit is stood in for by a limit of nothing."""
    with own_pool(user) as jobs:
        jobs.workers.seconds = 0 if n > jobs.workers.seconds else jobs.workers.seconds
        train(user, corpus="sample")


@trial("A training's memory", "too much memory")
def memory(user, n):
    """Python itself needs some of the allowance."""
    with own_pool(user) as jobs:
        user.wait_for(jobs.submit(Hungry(n - 500_000_000 * (n == 3_000_000_000))).name)


@trial("Trainings running at once", "fewer")
def workers(user, n):
    user.patch.setattr(pool, "cores", lambda: n)
    with own_pool(user) as jobs:
        refuse_if(jobs.workers.size < n, "fewer")


@trial("Trainings waiting", "Too much work is waiting", lowered=("MAX_WAITING", 6))
def everybodys_jobs(user, n):
    queue(user, n, new_browsers=True)


@trial("One browser's trainings", "You already have 4 trainings")
def own_jobs(user, n):
    queue(user, n, new_browsers=False)


@trial("Stored tokenizers", "no room", lowered=("MAX_TOKENIZERS", 3))
def kept(user, n):
    for k in range(n):
        user.post(f"/train/{user.start(words=f'hug {k + 1}')}/rename", title="Mine")


@trial("Size of all stored tokenizers", "no room", far=2)
def stored(user, n):
    """The first is said to be so large that a second like it brings the total to n."""
    user.patch.setattr(quota, "SHARE_BYTES", 10 * n)
    user.post(f"/train/{user.start()}/rename", title="Mine")
    with database(user.client.app.state.settings).writing() as connection:
        connection.execute(tokenizers.update().values(size=n - tokenizers.c.size))
    user.client.cookies.clear()
    user.start()


@trial("A tokenizer's life", "may have expired")
def lifetime(user, n):
    user.patch.setattr(trained, "TRUSTED_SECONDS", 0)
    name = user.start()
    with user.later(n):
        user.api("encode", model=name, text="hug")


@trial("A tokenizer's title", "cut")
def title(user, n):
    name = user.start()
    user.post(f"/train/{name}/rename", title="z" * n)
    refuse_if("z" * n not in user.client.get(f"/train/{name}").text, "cut")


@trial("Your tokenizers in a picker", "not offered", far=2)
def offered(user, n):
    first, *_ = [user.start(words=f"hug {k + 1}") for k in range(n)]
    refuse_if(first not in accepted(user.client.get("/lab")).text, "not offered")


@trial("Your tokenizers on `/train`", "Only the person who made", far=2)
def deletable(user, n):
    first, *_ = [user.start(words=f"hug {k + 1}") for k in range(n)]
    assert len(user.client.cookies["maker"]) < 4000, "Browsers drop a longer cookie."
    user.post(f"/train/{first}/delete")
