"""Source for a small match, which bots play in a few milliseconds."""

from tests.compiling import compiled

BASE = """
match base {
  template: yes
  timer: 1min
  maze {
    width: 7
    height: 7
    route: 20m..40m
    doors: 3
    obstacles: 2
    shadow_nodes: 3
    cameras: 1
  }
}
"""
# The Seeker hardly ever wins this, whatever the bots' tactics.
HOPELESS = ("maze.route: 44m..56m", "timer: 10s")
SMOKE_AND_TAR = (
    "seeker { ability smoke { effect: hide\n duration: 4s } }",
    "trapper {",
    "| ability | title     | target | trigger | effect | strength | duration | cooldown | range |",
    "| scan    |           |        |         |        |          |          | 10s      |       |",
    "| tar     | Tar <pit> | cell   | entry   | slow   | 60%      | 6s       | 7s       | 12m   |",
    "}",
)


def source(*lines):
    return BASE + "\n  ".join(['match yard "Yard" {', "extends: base", *lines]) + "\n}\n"


def small(*lines):
    return compiled(source(*lines)).pick()


def on_disk(folder, *lines):
    path = folder / "yard.play"
    path.write_text(source(*lines), encoding="utf-8")
    return path
