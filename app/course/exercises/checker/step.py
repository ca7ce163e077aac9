"""One step's cases, our answers to them, and the ways in which another answer can differ."""

import ast
from random import Random
from typing import Any

from . import differences
from .assembly import our_names, steps_until
from .program import Call, CallOutcome, EndlessLoop, Json


class ExerciseStep:
    def __init__(self, request: Json) -> None:
        spec = request["spec"]
        self.steps = steps_until(spec, request["step"])
        self.data = self.steps[-1]
        self.ours = our_names(spec, self.steps)
        self.hooks: Json = {
            **self.ours,
            "files": request.get("files", {}),
            "functions": self.data["functions"],
        }
        exec(spec["checks"], self.hooks)
        exec(self.data["checks"], self.hooks)
        self.examples = [self._example(text) for text in self.data["examples"]]
        generated = self.hooks["cases"](Random(request.get("seed", 0))) if "cases" in self.hooks else ()
        self.cases = self.examples + [Call(function, tuple(rest)) for function, *rest in generated]
        self._answers = {id(case): self.answer(case) for case in self.cases}

    def _example(self, text: str) -> Call:
        node = ast.parse(text.strip(), mode="eval").body
        if not isinstance(node, ast.Call) or not isinstance(node.func, ast.Name) or node.keywords:
            raise ValueError(f"The example “{text}” is not a call such as f(1, 2).")
        return Call(node.func.id, tuple(eval(ast.unparse(argument), self.hooks) for argument in node.args))

    def answer(self, call: Call) -> Any:
        return self.ours[call.function](*call.arguments)

    def expected(self, call: Call) -> Any:
        return self._answers[id(call)] if id(call) in self._answers else self.answer(call)

    def is_valid(self, call: Call) -> bool:
        """Whether a call made by shrinking is still one that the brief allows."""
        try:
            if "valid" in self.hooks and not self.hooks["valid"](call.function, *call.arguments):
                return False
            self.answer(call)
        except Exception:
            return False
        return True

    def diagnosis_of(self, call: Call, outcome: CallOutcome) -> str | None:
        """The general kind of what is wrong with an outcome."""
        if isinstance(outcome.error, EndlessLoop):
            return "endless"
        if outcome.error is not None:
            return "unfinished" if isinstance(outcome.error, NotImplementedError) else "error"
        expected = self.expected(call)
        if outcome.mutated:
            return "mutated"
        if outcome.value is None and expected is not None:
            return "printed" if outcome.output.text else "no_return"
        if not isinstance(outcome.value, (int, float) if type(expected) is float else type(expected)):
            return "type"
        return None if outcome.value == expected else "wrong"

    def vocabulary(self, call: Call) -> differences.Vocabulary:
        tokens = differences.vocabulary(call.arguments)
        return self.hooks["renumber"](tokens) if "renumber" in self.hooks else tokens

    def difference(self, call: Call, yours: Any) -> Json:
        ours, shows = self.expected(call), self.data["shows"]
        if "tokens" in shows and differences.is_ids(yours) and differences.is_ids(ours):
            return differences.of_tokens(yours, ours, self.vocabulary(call))
        if differences.is_pair_table(yours) and differences.is_pair_table(ours):
            if "counts" in shows:
                return differences.of_counts(yours, ours, self.vocabulary(call))
            if "merges" in shows and (other := differences.first_other_merge(yours, ours)):
                counts = self._counts(call, other[0])
                return differences.of_merges(*other, counts, differences.vocabulary([ours]))
        return differences.of_values(yours, ours)

    def is_tie(self, call: Call, yours: Any) -> bool:
        """Whether the first merge that differs was just as common as ours."""
        ours = self.expected(call)
        if "merges" not in self.data["shows"] or not all(map(differences.is_pair_table, (yours, ours))):
            return False
        rank, your, our = differences.first_other_merge(yours, ours) or (0, None, None)
        counts = self._counts(call, rank)
        return your in counts and counts[your] == counts.get(our)

    def _counts(self, call: Call, rank: int) -> Any:
        return self.hooks["counts_before"](rank, *call.arguments) if "counts_before" in self.hooks else {}
