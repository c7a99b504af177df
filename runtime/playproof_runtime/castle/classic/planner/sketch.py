"""A castle for trying plans out: it steps over missions that simply repeat, with the same result."""

from __future__ import annotations

from heapq import heapify
from operator import attrgetter

from playproof_runtime.castle.classic.rules import Job, Rules
from playproof_runtime.castle.classic.state import Castle, Run, action_of
from playproof_runtime.castle.play.plan import Action


class Sketch(Castle):
    """`standing` holds running missions that start again the moment they end: free ones, without a cooldown.

    Between two decisions stocks only rise, so capping once at the end equals capping after every reward.
    """

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.standing: list[Job] = []
        self.repeats: list[tuple[Run, int]] = []  # a run, and how many more followed it back to back

    def next_event(self) -> int | None:
        """When the first thing ends that does not simply repeat."""
        return min([run.end for run in self.pending if run.job not in self.standing], default=None)

    def skip_to(self, until: int) -> None:
        """Let time pass, to `next_event` at the latest."""
        for place, run in enumerate(self.pending):
            if run.end < until:
                job = run.job
                count = (until - run.end - 1) // job.seconds + 1
                for resource, amount in job.reward:
                    self.stock[resource] += amount * count
                self.ready_at[job.index] = end = run.end + count * job.seconds
                self.pending[place] = Run(end, run.queue, run.position, end - job.seconds, job, run.crew)
                self.repeats.append((run, count))
        heapify(self.pending)
        self.advance(until)

    def time_of(self, resource: int, amount: int) -> int | None:
        """The first second at which production and standing missions bring a stock to `amount`."""
        cap = self.caps[resource]
        if cap is not None and amount > cap:
            return None
        lacking, rate = amount - self.stock[resource], self.rates[resource]
        payouts = [
            (self.ready_at[job.index] - self.now, job.seconds, reward)
            for job in self.standing
            for given, reward in job.reward
            if given == resource
        ]
        if not payouts:
            return self.now + -(-lacking // rate) if rate else None
        # Were each reward paid out evenly from now, with one run in hand, it would still take this long.
        generous = rate + sum([reward // period + 1 for _, period, reward in payouts])
        wait = max(0, (lacking - sum([reward for _, _, reward in payouts])) // generous)
        while True:
            short, step = lacking - rate * wait, None
            for first, period, reward in payouts:
                paid, since = divmod(wait - first + period, period)
                short -= reward * paid
                step = period - since if step is None else min(step, period - since)
            if short <= 0 or step is None:
                return self.now + wait
            wait += min(step, -(-short // rate)) if rate else step

    def size(self) -> int:
        return len(self.runs) + sum(count for _, count in self.repeats)

    def actions(self) -> tuple[Action, ...]:
        """Every single run that ends by the finish, in order of start."""
        actions = [action_of(self.rules, run) for run in self.runs]
        for run, count in self.repeats:
            kind, id, _, _, _, units, _ = action_of(self.rules, run)
            period = run.job.seconds
            starts = range(run.end, run.end + count * period, period)
            actions += [Action(kind, id, start, start + period, None, units) for start in starts]
        finish = self.now if self.finish is None else self.finish
        return tuple(sorted([action for action in actions if action.end <= finish], key=attrgetter("start")))
