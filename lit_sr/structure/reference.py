"""The unsplit net, against which every simpler explanation is held."""

from torch import Tensor

from lit_sr.structure.evidence import misfit
from lit_sr.structure.fitting import Fit, Fitter
from lit_sr.structure.layers import grown, leaf_like
from lit_sr.structure.nodes import Affine, Node, Wrapper
from lit_sr.structure.task import Task

POOR = 30  # The larger net is tried at an error this many times the precision asked for.
AUDITION = 0.15  # The share of the steps after which the better of the two starts is kept.


def small_net(values: Tensor, task: Task, fitter: Fitter, donor: Node | None = None) -> Fit:
    """Fit a leaf, or exp(leaf) if that does better, from rough `values` on the probe rows.

    Laws that span decades are mostly products, which softplus units follow far better in logs.
    """
    starts: list[Node] = [leaf_like(values, task.columns, task, fitter, donor)]
    sign = float(values.median().sign())
    if (sign * values > 0).double().mean() > 0.9:
        logs = (sign * values).clamp(min=float(values.abs().quantile(0.02)) + 1e-12).log()
        inner = leaf_like(logs, task.columns, task, fitter)
        starts.append(Affine(Wrapper("exp", inner), sign))
    fits = [fitter.fit(start, task, share=AUDITION) for start in starts]
    return fitter.fit(min(fits, key=lambda fit: fit.error).tree, task)


def large_if_poor(fit: Fit, task: Task, fitter: Fitter) -> Fit:
    """The larger net if the small one fits poorly, and the larger does better (appendix B)."""
    if fit.error < POOR * fitter.settings.precision:
        return fit
    # Where neighbouring rows share no error it is probably noise, so the larger net must show
    # its worth quickly.
    share = 0.6 if misfit(fit, task) else AUDITION
    larger = fitter.fit(grown(fit.tree, task, fitter), task, share=share)
    if larger.error < 0.98 * fit.error and larger.error > POOR * fitter.settings.precision:
        larger = fitter.fit(larger.tree, task, share=0.6)
    return larger if larger.error < 0.995 * fit.error else fit
