"""The checks on a match, in the order in which they run."""

from playproof.maze.checks import abilities, drawn, endless, fixed_map, numbers, space, spawns, timer

CODES = (
    drawn.BAD_MAP,
    drawn.idle_maze_field,
    space.maze_size,
    space.no_room,
    space.route_off_grid,
    space.setup_failed,
    abilities.bad_ability,
    abilities.unknown_ability,
    numbers.zero_ticks,
    numbers.gait_order,
    numbers.trapper_too_fast,
    fixed_map.unreachable_exit,
    fixed_map.exit_behind_exit,
    fixed_map.exit_too_far,
    timer.timer_too_short,
    timer.tight_timer,
    endless.endless_lock,
    endless.endless_trap,
    endless.endless_abilities,
    endless.little_free_time,
    endless.helpless_trapper,
    spawns.spawn_capture,
    fixed_map.choke_point,
    fixed_map.unstoppable_exit,
    abilities.idle_ability,
    numbers.buff_out_of_range,
    numbers.idle_buff,
    numbers.exact_band,
)
