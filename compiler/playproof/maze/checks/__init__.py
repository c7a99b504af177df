"""The checks on a match, in the order in which they run."""

from playproof.maze.checks import fair_play, numbers, space

CODES = (
    space.maze_size,
    space.no_room,
    space.route_off_grid,
    space.setup_failed,
    numbers.zero_ticks,
    numbers.gait_order,
    numbers.trapper_too_fast,
    fair_play.timer_too_short,
    fair_play.tight_timer,
    fair_play.endless_lock,
    fair_play.endless_trap,
    fair_play.spawn_capture,
    numbers.idle_ability,
    numbers.buff_out_of_range,
    numbers.idle_buff,
    numbers.exact_band,
)
