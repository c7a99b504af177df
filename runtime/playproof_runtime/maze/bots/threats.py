"""Where the Seeker's bot thinks that the Trapper is, from what it hears and sees and a fading memory of both."""

from __future__ import annotations

from playproof_runtime.maze.play.grid import UNREACHED, Grid
from playproof_runtime.maze.play.rules import Rules
from playproof_runtime.maze.play.views import SeekerView

_MEMORY = 6000  # milliseconds for which a place is feared after it was last heard or seen


class Threats:
    def __init__(self, rules: Rules, grid: Grid, spots_false_sounds: bool) -> None:
        self.cells: tuple[int, ...] = ()
        self.next_forgetting = UNREACHED
        self.moved_at = -UNREACHED  # when the Trapper was last seen, or a sound heard to move
        self._rules = rules
        self._grid = grid
        self._spots_false_sounds = spots_false_sounds
        self._forget_at: dict[int, int] = {}  # UNREACHED while the sound lasts
        self._setbacks = 0

    def hear(self, view: SeekerView) -> None:
        """Takes in a change in the sounds."""
        apart, before = self._grid.apart, self._forget_at
        self._forget_at = dict.fromkeys(view.sounds, UNREACHED)
        for cell in before:
            if cell in view.sounds:
                continue
            if any(apart(cell, sound) <= 2 for sound in view.sounds):
                self.moved_at = view.tick
            # One that stops within earshot was a false sound, or has gone away.
            elif not self._spots_false_sounds or apart(cell, view.body.cell) > self._rules.hearing:
                self._forget_at[cell] = min(before[cell], self._memory_end(view))

    def review(self, view: SeekerView, exit_known: bool) -> None:
        """Believes its eyes over its ears, and forgets what is old."""
        if view.trapper:
            cell, self.moved_at = view.trapper.cell, view.tick
            self._forget_at = {cell: UNREACHED if cell in view.sounds else self._memory_end(view)}
        elif not self._forget_at and not self.cells:
            return
        else:
            for sight in view.seen:
                self._forget_at.pop(sight.cell, None)
        if view.tick >= self.next_forgetting:
            self._forget_at = {cell: tick for cell, tick in self._forget_at.items() if tick > view.tick}
            self._setbacks += exit_known
        self.cells = tuple(self._forget_at)
        self.next_forgetting = min(self._forget_at.values(), default=UNREACHED)

    def _memory_end(self, view: SeekerView) -> int:
        """An exit that keeps turning out to be guarded is left alone for longer each time."""
        return view.tick + self._rules.ticks(_MEMORY << self._setbacks)
