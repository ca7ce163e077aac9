"""No route: the life of the database and of the training pool, which is `app.state.jobs`."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI
from fastapi.concurrency import run_in_threadpool

from app.store.database import Database, database
from app.training.pool import Pool
from mergelab.errors import Unavailable

# Importing SQLAlchemy at once would compete with the first page.
_FIRST_SWEEP_SECONDS = 3.0
_SECONDS_BETWEEN_SWEEPS = 3600.0


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    store = database(app.state.settings)
    app.state.jobs = pool = Pool(app.state.settings)
    sweeping = asyncio.create_task(_sweep_periodically(store))
    try:
        yield
    finally:
        sweeping.cancel()
        await run_in_threadpool(pool.close)
        await run_in_threadpool(store.close)


async def _sweep_periodically(store: Database) -> None:
    await asyncio.sleep(_FIRST_SWEEP_SECONDS)
    while True:
        await asyncio.to_thread(_sweep, store)
        await asyncio.sleep(_SECONDS_BETWEEN_SWEEPS)


def _sweep(store: Database) -> None:
    """Create the database if this is the first start, and erase what has expired."""
    # These import SQLAlchemy.
    from app.classroom import teaching as classes
    from app.homework import teaching as homework
    from app.store import plan_rows, trained_rows

    try:
        for kind in (trained_rows, classes, homework, plan_rows):
            with store.writing(kind.LOCK) as connection:
                kind.sweep(connection)
    except Unavailable as problem:
        logging.getLogger(__name__).warning("%s The lab and the course work without it.", problem)


router = APIRouter(lifespan=lifespan)
