"""A search of every state of the runtime itself, which is quicker than the referee's."""

from playproof_runtime.castle.play.jobs import MISSION, TRAIN
from playproof_runtime.castle.play.state import Castle
from tests.runtime.castle.referee import Referee


class Audit(Referee):
    def __init__(self, rules):
        super().__init__(rules.economy, rules.castle)


def fastest_finish(rules, most_units=4):
    """The optimum, by trying everything second by second; None if the targets cannot be met."""
    seen, layer = set(), [Castle(rules)]
    while layer:
        later = []
        for castle in layer:  # grows as the choices of this second are made
            if castle.finish is not None:
                return castle.finish
            timers = [(run.end - castle.now, run.job) for run in sorted(castle.pending)]
            rests = [max(0, time - castle.now) for time in castle.ready_at]
            state = (*castle.owned, *castle.stock, castle.population, *timers, *rests)
            if state in seen:
                continue
            seen.add(state)
            castle.runs.clear()
            rows = zip(rules.holdings, castle.owned, strict=True)
            for job in (*(each.job_from(at) for each, at in rows if at < each.top), *rules.missions):
                if castle.obstacle(job) is None and (job.kind != TRAIN or sum(castle.army) < most_units):
                    layer.append(twin := castle.copy())
                    twin.start(job, twin.crew_for(job) if job.kind == MISSION else ())
            castle.advance(castle.now + 1)
            later.append(castle)
        layer = later
    return None
