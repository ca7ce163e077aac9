"""Rendering the pages of a homework, none of which a proxy or a shared computer may keep."""

from typing import Any

from fastapi import Request, Response

from app.web.homework.identity import store_of
from app.web.replies import private, render, status_of
from mergelab.errors import Problem


async def page(
    request: Request, name: str, view: object = None, problem: Problem | None = None, **context: Any
) -> Response:
    template, status = f"homework/{name}.html", status_of(problem)
    return private(
        await store_of(request).compute(render, request, template, view, status, problem=problem, **context)
    )
