"""From drawn components to print jobs: one for each PDF."""

from collections.abc import Sequence

from pnp.components.model import Component
from pnp.core.diagnostics import Report, error
from pnp.impose.model import Job, PrintOptions
from pnp.impose.pieces import Imposer, batches
from pnp.impose.sides import Leaf, finish

_SHARED_FILES = {"card": "cards", "tile": "tiles", "token": "tokens"}


def make_jobs(components: Sequence[Component], options: PrintOptions, report: Report) -> list[Job]:
    jobs: list[Job] = []
    for kind, name in _SHARED_FILES.items():
        group = [component for component in components if component.kind == kind and component.copies]
        leaves: list[Leaf] = []
        for batch in batches(group):
            plan = batch.arrangement(options)
            if not plan.slots:
                report.add(error("too-big", f"{batch.components[0].name} does not fit the paper"))
                continue
            leaves += Imposer(batch, plan, options).leaves()
        if leaves:
            job = Job(name, name.title(), (), tuple(each.name for each in group), "cards", "cardstock")
            jobs += finish(job, leaves, options)
    return jobs
