"""Where the Seeker takes the Trapper to be, from what it hears and sees and a fading memory of both."""

from __future__ import annotations

from playproof_runtime.maze import SeekerView
from playproof_runtime.maze.grid import UNREACHED, Grid
from playproof_runtime.maze.rules import Rules

_MEMORY = 6000  # milliseconds for which a place is feared after its sound stops


class Threats:
    def __init__(self, rules: Rules, grid: Grid, shrewd: bool) -> None:
        self.cells: tuple[int, ...] = ()
        self.next_forgetting = UNREACHED
        self._rules = rules
        self._grid = grid
        self._shrewd = shrewd
        self._forget_at: dict[int, int] = {}  # UNREACHED while the sound lasts
        self._rebuffs = 0

    def hear(self, view: SeekerView) -> None:
        """Takes in a change in the sounds."""
        # An exit that keeps turning out to be guarded is left alone for longer each time.
        forget_at = view.tick + self._rules.ticks(_MEMORY << self._rebuffs)
        silent = [
            cell for cell in self._forget_at if cell not in view.sounds and self._may_linger(cell, view)
        ]
        self._forget_at = {cell: min(self._forget_at[cell], forget_at) for cell in silent}
        self._forget_at.update(dict.fromkeys(view.sounds, UNREACHED))

    def review(self, view: SeekerView, exit_known: bool) -> None:
        """Believes its eyes over its ears, and forgets what is old."""
        if view.trapper:
            self._forget_at = {view.trapper.cell: UNREACHED}
        elif not self._forget_at and not self.cells:
            return
        else:
            for sight in view.seen:
                self._forget_at.pop(sight.cell, None)
        if view.tick >= self.next_forgetting:
            self._forget_at = {cell: tick for cell, tick in self._forget_at.items() if tick > view.tick}
            self._rebuffs += exit_known
        self.cells = tuple(self._forget_at)
        self.next_forgetting = min(self._forget_at.values(), default=UNREACHED)

    def _may_linger(self, cell: int, view: SeekerView) -> bool:
        """Whether a sound that has stopped is still worth fearing. If it has only moved, it is not."""
        apart = self._grid.apart
        if any(apart(cell, sound) <= 2 for sound in view.sounds):
            return False
        # One that stops within earshot was a decoy, or has gone away.
        return not self._shrewd or apart(cell, view.body.cell) > self._rules.hearing
