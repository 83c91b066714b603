"""The default test: fit each proposed split, and take the simplest that is as good as the best."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from lit_sr.structure import calculus
from lit_sr.structure.evidence import Judge, misfit
from lit_sr.structure.fitting import Fit, Fitter, capped_rms
from lit_sr.structure.layers import grown
from lit_sr.structure.naming import OFFSET_PRODUCT, SUM, named_trees
from lit_sr.structure.nodes import Node
from lit_sr.structure.proposals import Partition, Proposals
from lit_sr.structure.relevance import visibility
from lit_sr.structure.splits import Splitter
from lit_sr.structure.task import Task
from lit_sr.tree import CANNOT_TELL, NO_STRUCTURE, SPLIT

# Hypotheses are ranked by how much they can bend, and the most rigid one that passes wins.
PLAIN, OFFSET, LINKED = SUM.freedom, OFFSET_PRODUCT.freedom, 5.0

# A verdict needs a blind spot below this share of the weakest group's own effect. A link can bend
# to nearly any smooth function of two groups, so it needs a far sharper test.
SHARPNESS = 0.15
LINK_SHARPNESS = 0.02
CAUTION = 2.5  # Of the many wrappers and offsets, one is that much likelier to fit by chance.
NAMEABLE = 0.02  # How closely a wrapper must follow a link to be worth a refit.
FLAWED = 0.02  # A misfit from which the nets, not the noise, limit what can be told.

_POOR_FIT = {"verdict": CANNOT_TELL, "reason": "the nets fit this function too poorly"}
_CORRELATED = {
    "verdict": CANNOT_TELL,
    "reason": "a split fits, but its parts' columns are too correlated to rule out an interaction",
}
_TOO_FEW_ROWS = {
    "verdict": CANNOT_TELL,
    "reason": "a split fits, but there are too few rows at this noise to rule out an interaction",
}


class Hypothesis(NamedTuple):
    freedom: float
    fit: Fit


def find_split(reference: Fit, task: Task, fitter: Fitter) -> Node:
    """The split that the data support, or else the unsplit tree. Its evidence has the verdict."""
    return _Trial(reference, task, fitter).run()


class _Trial:
    def __init__(self, reference: Fit, task: Task, fitter: Fitter) -> None:
        self.task, self.fitter = task, fitter
        self.judge = Judge(reference, task, fitter.settings.precision)
        self.proposals = Proposals(reference.tree, task)
        self.splitter = Splitter(reference.tree, task, fitter)
        self.plain = OFFSET if task.shiftable else PLAIN  # There an offset is no extra freedom.
        self.tried: list[Hypothesis] = []

    def run(self) -> Node:
        self._try_plain()
        winner = self._winner()
        if winner is None or winner.freedom > self.plain:
            self._try_nested()
        winner = self._winner()
        if winner and misfit(winner.fit, self.task) > FLAWED:  # That could hide an interaction.
            larger = self.fitter.fit(grown(winner.fit.tree, self.task, self.fitter), self.task)
            self.tried.append(Hypothesis(winner.freedom, self.judge.see(larger)))
        return self._verdict(self._winner())

    def _try_plain(self) -> None:
        splitter, proposals = self.splitter, self.proposals
        if added := self._first(PLAIN, proposals.add, lambda p: [splitter.sum(p)]):
            # A product with an offset includes the sum, so it is the sum's sharpest rival.
            rival = self._fit(splitter.product(added))
            self.tried.append(Hypothesis(OFFSET, rival))
            if self.judge.passes(self.tried[-2].fit):
                return
        multiplied = self._first(OFFSET, proposals.mul, lambda p: [splitter.product(p)])
        if not self.task.shiftable:
            self._try(PLAIN, splitter.product(multiplied or proposals.mul[0], offset=False))

    def _try_nested(self) -> None:
        splitter, partitions = self.splitter, self.proposals.nested
        if not self._first(LINKED, partitions, splitter.linked_sums):
            self._first(LINKED, partitions, lambda p: [splitter.linked_product(p)])
        links = [h.fit for h in self.tried if h.freedom == LINKED]
        closest = min(links, key=lambda fit: fit.error)
        if self.judge.passes(closest) or self.judge.deserves_more(closest):
            for freedom, tree in named_trees(closest.tree, splitter, NAMEABLE + closest.error):
                if self._try(freedom, tree):
                    return

    def _first(
        self,
        freedom: float,
        partitions: Iterable[Partition],
        starts: Callable[[Partition], Iterable[Node]],
    ) -> Partition | None:
        """The first partition for which one of the starts leads to a tree that passes."""
        return next((p for p in partitions if any(self._try(freedom, t) for t in starts(p))), None)

    def _try(self, freedom: float, tree: Node) -> bool:
        fit = self._fit(tree)
        if not self.judge.passes(fit) and self.judge.deserves_more(fit):
            fit = self._fit(grown(tree, self.task, self.fitter), share=0.5)
        self.tried.append(Hypothesis(freedom, fit))
        return self.judge.passes(fit)

    def _fit(self, tree: Node, share: float = 1.0) -> Fit:
        return self.judge.see(self.fitter.fit(tree, self.task, self.judge.best.error, share))

    def _winner(self) -> Hypothesis | None:
        passing = [h for h in self.tried if self.judge.passes(h.fit)]
        return min(passing, key=lambda h: (h.freedom, h.fit.error), default=None)

    def _verdict(self, winner: Hypothesis | None) -> Node:
        judge, unsplit = self.judge, self.judge.reference
        flawed = judge.misfit > max(unsplit.error / 2, FLAWED)
        if winner is None:
            closest = min((h.fit for h in self.tried), key=lambda fit: fit.error)
            unsure = flawed and closest.error < 2 * unsplit.error
            verdict = _POOR_FIT if unsure else {"verdict": NO_STRUCTURE}
            unsplit.tree.evidence = verdict | judge.report(closest)
            return unsplit.tree
        caution = CAUTION if self.plain < winner.freedom < LINKED else 1.0
        parts = [part for node in winner.fit.tree.walk() if node.splits for part in node.branches]
        effect = _weakest_effect(winner.fit.tree, parts, self.task)
        visible = visibility([part.all_columns() for part in parts], self.task)
        blind_spot = judge.blind_spot(winner.fit, caution) / (effect * visible)
        sharp = blind_spot < (LINK_SHARPNESS if winner.freedom == LINKED else SHARPNESS)
        tree = winner.fit.tree if sharp else unsplit.tree
        doubt = _POOR_FIT if flawed else _CORRELATED if visible < 0.5 else _TOO_FEW_ROWS
        verdict = {"verdict": SPLIT} if sharp else doubt
        tree.evidence = verdict | judge.report(winner.fit) | {"blind_spot": blind_spot}
        return tree


def _weakest_effect(tree: Node, parts: list[Node], task: Task) -> float:
    """How much the least important part moves the weighted prediction, to first order."""
    nodes = calculus.adjoints(task.trace(tree, task.probe.X.T), task.probe.weight)
    effects = [
        capped_rms((adjoint * (at.value - at.value.mean())).nan_to_num(0, 0, 0))
        for at, adjoint in nodes
        if at.node in parts
    ]
    return max(min(effects), 1e-12)
