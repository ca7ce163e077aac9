"""Checking one step: find a failing case, shrink it, and name the mistake."""

import sys
import time
from typing import Any

from . import differences
from .assembly import StudentCode
from .program import Call, CallOutcome, EndlessLoop, Json, Program
from .results import printed, raised, result
from .shrinking import shrink
from .step import ExerciseStep

_TRIES = {"wrong": 600, "error": 600, "mutated": 200}
# Other programs must not count against the student. A browser has no clock for one process.
_clock = time.perf_counter if sys.platform == "emscripten" else time.process_time


def check(request: Json) -> Json:
    step, spec = ExerciseStep(request), request["spec"]
    work = StudentCode(request, step.steps, step.ours, step.data["loops"])
    if work.loading.error is not None:
        error = work.loading.error
        diagnosis = (
            "syntax"
            if isinstance(error, SyntaxError)
            else "endless"
            if isinstance(error, EndlessLoop)
            else "loading"
        )
        return result(spec, step.data, diagnosis) | raised(work.loading) | printed(work.loading)
    for function in step.data["functions"]:
        if not callable(work.program.names.get(function)):
            return result(spec, step.data, "missing", function=function) | printed(work.loading)
    return _try_cases(request, step, work) | {"borrowed": work.borrowed}


def _try_cases(request: Json, step: ExerciseStep, work: StudentCode) -> Json:
    spec = request["spec"]
    for passed, case in enumerate(step.cases):
        outcome = work.program.call(case)
        if (diagnosis := step.diagnosis_of(case, outcome)) == "endless":
            # Not shrunk: each try would cost the whole limit on loops.
            return (
                _failure(spec, step, case, outcome, diagnosis)
                | printed(work.loading, outcome)
                | {"cases": passed}
            )
        if diagnosis:
            reply = _mistake_in_earlier_step(request, step, work, case) or _explain(spec, step, work, case)
            return reply | {"cases": passed}
    return _finish(request, step, work)


def _mistake_in_earlier_step(
    request: Json, step: ExerciseStep, work: StudentCode, failing: Call
) -> Json | None:
    """If our functions for the earlier steps make this case pass, the mistake is in one of those steps."""
    names = work.program.names
    theirs, culprit = dict(names), None
    for earlier in step.steps[:-1]:
        names.update({function: step.ours[function] for function in earlier["functions"]})
        if step.diagnosis_of(failing, work.program.call(failing)) is None:
            culprit = earlier
            break
    names.update(theirs)
    # A step that passes its own check is not to blame: this one then relies on more than it promises.
    if not culprit or (before := check({**request, "step": culprit["name"]}))["passed"]:
        return None
    reply = result(request["spec"], step.data, "earlier", step=culprit["title"])
    return before | {key: reply[key] for key in ("step", "diagnosis", "message")}


def _explain(spec: Json, step: ExerciseStep, work: StudentCode, failing: Call) -> Json:
    program = work.program

    def failure(call: Call) -> tuple[str | None, type]:
        outcome = program.call(call)
        return step.diagnosis_of(call, outcome), type(outcome.error)

    first = failure(failing)
    tries = _TRIES.get(first[0] or "", 0)
    call = shrink(failing, lambda smaller: step.is_valid(smaller) and failure(smaller) == first, tries)
    outcome = program.call(call)
    diagnosis = step.diagnosis_of(call, outcome)
    mistake = _usual_mistake(step, program, call) if diagnosis in ("wrong", "error", "type") else None
    reply = _failure(spec, step, call, outcome, mistake or diagnosis or "wrong")
    return reply | printed(work.loading, outcome)


def _failure(spec: Json, step: ExerciseStep, call: Call, outcome: CallOutcome, diagnosis: str) -> Json:
    types = {"yours": type(outcome.value).__name__, "ours": type(step.expected(call)).__name__}
    reply = result(spec, step.data, diagnosis, function=call.function, **types) | raised(outcome)
    if step.diagnosis_of(call, outcome) in ("wrong", "type"):
        difference = step.difference(call, outcome.value)
        reply |= {"difference": difference, "detail": differences.sentence(difference, spec["messages"])}
    return reply | {"call": differences.written_call(call)}


def _usual_mistake(step: ExerciseStep, program: Program, smallest: Call) -> str | None:
    """The name of the wrong solution that behaves as the student's does on every case."""
    calls = [smallest, *(case for case in step.cases if case.function == smallest.function)]
    outcomes = [program.call(call) for call in calls]
    for name, sources in step.data["wrong"].items():
        for source in sources:
            wrong = Program(step.ours, step.data["loops"])
            wrong.load("", source)
            pairs = zip(calls, outcomes, strict=True)
            if all(_behaviour(wrong.call(call)) == _behaviour(outcome) for call, outcome in pairs):
                return str(name)
    # No list could hold every tie rule.
    failed = [(call, one) for call, one in zip(calls, outcomes, strict=True) if step.diagnosis_of(call, one)]
    return "ties" if failed and all(step.is_tie(call, one.value) for call, one in failed) else None


def _behaviour(outcome: CallOutcome) -> tuple[type, Any]:
    return type(outcome.error), outcome.value


def _finish(request: Json, step: ExerciseStep, work: StudentCode) -> Json:
    """Every case is right. What is left is a file that the step needs, or its speed."""
    spec = request["spec"]
    lacking = [name for name in step.data["needs"] if name not in request.get("files", {})]
    reply = result(spec, step.data, "needs_file" if lacking else None, name="".join(lacking[:1]))
    if step.data["needs"] and not lacking and differences.is_ids(step.expected(step.cases[-1])):
        call = step.cases[-1]
        tokens = step.vocabulary(call)
        ids = step.expected(call)
        reply["sample"] = {"text": call.arguments[0], "tokens": [differences.token(i, tokens) for i in ids]}
    if step.data["speedup"] and not lacking:
        reply = _race(request, step)
    shown = printed(work.loading, *map(work.program.call, step.examples))
    return reply | shown | {"cases": len(step.cases)}


def _race(request: Json, step: ExerciseStep) -> Json:
    """Time the student's code as it was written, and then the plain function that it must beat."""
    program = StudentCode(request, step.steps, step.ours, loops=None).program
    rival, function, *arguments = step.hooks["timed"]()
    call = Call(function, tuple(arguments))
    start = _clock()
    outcome = program.call(call)
    middle = _clock()
    rival(*arguments)
    yours, ours, goal = max(middle - start, 0.001), _clock() - middle, step.data["speedup"]
    if diagnosis := step.diagnosis_of(call, outcome):
        return _failure(request["spec"], step, call, outcome, diagnosis)
    reply = result(request["spec"], step.data, None if ours >= goal * yours else "slow")
    ratio = f"{int(10 * ours / yours) / 10}".replace(".", request["spec"]["decimal_sign"])
    detail = request["spec"]["messages"]["speed"].format(ratio=ratio, goal=goal)
    timing = {"yours": yours, "ours": ours, "ratio": ours / yours, "goal": goal}
    return reply | {"detail": detail, "timing": timing}
