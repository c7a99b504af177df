"""An economy and its castles, as designers write them."""

from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from playproof.binding.forms import words
from playproof.binding.forms.collections import Amounts, ListOf
from playproof.binding.forms.numbers import Bounds, Percent, Quantity, RangeOf, Whole
from playproof.binding.forms.references import Declares, Ref, Reference, Requirement
from playproof.binding.forms.times import TimesOfDay
from playproof.binding.model import Block, Count, Duration, Model, Share, field
from playproof.castle.forms import JobsUnderWay, OneOrEach, OwnTime, Requirements, UnderWay, Wanted
from playproof_dsl.units import PLAIN, RATE, TIME
from playproof_runtime.castle.play.faults import MAX_COPIES, MAX_SLOTS, MAX_UNITS
from playproof_runtime.castle.play.tables import STANDARD_QUEUES

Rewards = Literal["mean", "minimum"]

Cost = Annotated[dict[Reference, int], Amounts(Ref("resource", "population"), Whole())]
Requires = Annotated[tuple[Wanted, ...], Requirements(Ref("building", "tech"))]
Resources = Annotated[tuple[Reference, ...], ListOf(Ref("resource"))]
Bonus = Annotated[Fraction, Percent(maximum="100000%", example="+5%")]
Weight = Annotated[Fraction, Quantity(PLAIN, maximum="1000", example="0.3")]
QueueName = Annotated[Reference, Ref("queue", also=STANDARD_QUEUES)]
Upkeep = Annotated[dict[Reference, Fraction], Amounts(Ref("resource"), Quantity(RATE), "2/h crop")]

_BOOSTED = Ref("queue", "resource", "building", also=STANDARD_QUEUES)
Boosts = Annotated[
    dict[Reference, Fraction], Amounts(_BOOSTED, Percent(maximum="100000%", example="+5%"), "10% build")
]
Scales = Annotated[
    dict[Reference, Fraction],
    Amounts(_BOOSTED, Quantity(PLAIN, minimum="0.000001", maximum="1000000000", example="2"), "2 build"),
]

_COST = "What is paid at the start. Population is never given back."
_REQUIRES = "Building levels (`library 4`, `tavern 1..3`) and techs that must be complete at the start."
_QUEUE = "The queue that it takes a slot of."
_BOOST = (
    "What it adds to a queue's speed, a building's `rate` or all production of a resource, such as "
    "`boost.build: +10%`. Boosts add up."
)
_SCALE = "What it multiplies a speed or an output by, such as `scale.build: 2`. Scales multiply each other."
_PRODUCTION = "A `boost` of every resource."


class Level(Block):
    """One level of a building or a tech: the cost and time that buy it, and all that it gives.

    Level 0 is what a building gives while it is not built.
    """

    kind: ClassVar[str] = "level"
    is_numbered: ClassVar[bool] = True

    cost: Cost = field(_COST, "")
    time: Duration | None = field(
        "How long the upgrade takes. Only a building's level 1 may leave it out.", None
    )
    requires: Requires = field(_REQUIRES, "")
    rate: Annotated[
        Fraction | dict[Reference, Fraction] | None,
        OneOrEach(Ref("resource"), Quantity(RATE), "7/h wood, 2/h stone"),
    ] = field("How fast the building produces at this level.", None)
    capacity: Annotated[
        int | dict[Reference, int] | None,
        OneOrEach(Ref("resource", "population"), Whole(), "500 wood, 40 food"),
    ] = field("How much the building stores or houses at this level.", None)
    training: Bonus = field("A `boost` of the `train` queue.", "0%")
    production: Bonus = field(_PRODUCTION, "0%")
    boost: Boosts = field(_BOOST, "")
    scale: Scales = field(_SCALE, "")
    upkeep: Upkeep = field("What it takes all the time, in place of the upkeep of the level below.", "")
    supplies: Count = field("The power that it supplies.", "0")
    draws: Count = field("The power that it needs for its full `rate`.", "0")


class Copy(Block):
    """One copy of a building, counted from 1."""

    kind: ClassVar[str] = "copy"
    is_numbered: ClassVar[bool] = True

    requires: Requires = field("What every upgrade of this copy requires, beside the level's own.", "")


class Queue(Block):
    """Where jobs run. `build`, `research` and `train` always exist, with one slot unless they are declared."""

    kind: ClassVar[str] = "queue"

    slots: Annotated[int, Whole(maximum=MAX_SLOTS)] = field("How many jobs it runs at once.", "1")


class WithLevels(Block):
    """A building or a tech."""

    if TYPE_CHECKING:  # each declares it among its own fields
        levels: tuple[Level, ...]

    @property
    def top(self) -> int:
        return max(1, self.levels[-1].number) if self.levels else 1


class Building(WithLevels):
    """Something that is raised level by level."""

    kind: ClassVar[str] = "building"

    produces: Resources = field("The resources that it produces, at its level's `rate`.", "")
    stores: Resources = field("The resources that it stores, up to its level's `capacity`.", "")
    houses: Annotated[Reference | None, Ref("population")] = field(
        "The population that it houses, up to its level's `capacity`.", None
    )
    requires: Requires = field("What every one of its levels requires, beside that level's own.", "")
    queue: QueueName = field(_QUEUE, "build")
    copies: Annotated[int, Whole(minimum=1, maximum=MAX_COPIES)] = field(
        "How many of it a castle has. Each has its own level, and one upgrade at a time.", "1"
    )
    copy_rules: tuple[Copy, ...] = field("What single copies require.")
    levels: tuple[Level, ...] = field("Its levels.")

    @property
    def holds(self) -> tuple[Reference, ...]:
        return (*self.stores, self.houses) if self.houses else self.stores


class Tech(WithLevels):
    """Something that is researched once, or level by level."""

    kind: ClassVar[str] = "tech"

    cost: Cost = field(_COST, "")
    time: Annotated[Fraction, OwnTime()] = field("How long the research takes.", unless="level")
    requires: Requires = field(_REQUIRES, "")
    production: Bonus = field(_PRODUCTION, "0%")
    boost: Boosts = field(_BOOST, "")
    scale: Scales = field(_SCALE, "")
    queue: QueueName = field(_QUEUE, "research")
    levels: tuple[Level, ...] = field("Its levels, from 1 up, each with its own cost, time and effects.")


class Unit(Block):
    """Something that is trained one at a time, and can go on missions."""

    kind: ClassVar[str] = "unit"

    cost: Cost = field(_COST, "")
    time: Duration = field("How long one takes to train.")
    requires: Requires = field(_REQUIRES, "")
    unit_class: Annotated[Reference | None, Declares("class", shared=True)] = field(
        "Its class, such as `infantry`, which a mission may ask for in place of a unit.", None, key="class"
    )
    stands_in_for: Annotated[tuple[Reference, ...], ListOf(Ref("unit"))] = field(
        "The units whose place it may take on a mission.", ""
    )
    queue: QueueName = field(_QUEUE, "train")
    upkeep: Upkeep = field("What each one takes all the time, once it is trained.", "")


class Mission(Block):
    """A task for idle units. It can be repeated, but does not run twice at once."""

    kind: ClassVar[str] = "mission"

    cost: Cost = field(_COST, "")
    time: Annotated[Fraction, Quantity(TIME, minimum="1s")] = field("How long one run takes.")
    requires: Requires = field(_REQUIRES, "")
    units: Annotated[
        dict[Reference, int],
        Amounts(Ref("unit", "class"), Whole(maximum=MAX_UNITS), "5 spearman, 10 cavalry"),
    ] = field("The units, or classes of unit, that are away while it runs.", "")
    reward: Annotated[
        dict[Reference, Bounds[int]], Amounts(Ref("resource"), RangeOf(Whole()), "5..10 wood, 20 stone")
    ] = field("What a run brings at its end.", "")
    cooldown: Duration = field("The time from the end of one run until the next may start.", "0s")


class Economy(Block):
    """The resources, buildings, techs, units and missions that castles are played with."""

    kind: ClassVar[str] = "economy"

    resources: Annotated[tuple[Reference, ...], ListOf(Declares("resource"))] = field(
        "What is produced, stored and spent. A resource that no building stores has no cap."
    )
    population: Annotated[Reference | None, Declares("population")] = field(
        "The name of the capacity that housing gives, and that costs use up.", None
    )
    power: Annotated[Reference | None, Declares("power")] = field(
        "The name of what levels supply and draw. It is never stored.", None
    )
    queues: tuple[Queue, ...] = field("Its queues.")
    buildings: tuple[Building, ...] = field("Its buildings.")
    techs: tuple[Tech, ...] = field("Its techs.")
    units: tuple[Unit, ...] = field("Its units.")
    missions: tuple[Mission, ...] = field("Its missions.")


class Start(Model):
    """What a castle has at second 0."""

    stock: Annotated[dict[Reference, int], Amounts(Ref("resource", within="economy"), Whole())] = field(
        "Its resources. What the stores cannot hold is lost.", ""
    )
    levels: Annotated[tuple[Wanted, ...], Requirements(Ref("building", "tech", within="economy"))] = field(
        "The levels of buildings, for all their copies, and of techs. Level 0 is not built yet.", ""
    )
    default_level: Count = field(
        "The level of the buildings that `levels` leaves out, or their top if lower.", "1"
    )
    techs: Annotated[tuple[Wanted, ...], Requirements(Ref("tech", within="economy"))] = field(
        "Techs that are already researched, such as `longbow, mining 3`.", ""
    )
    units: Annotated[tuple[Wanted, ...], Requirements(Ref("unit", within="economy"))] = field(
        "Its army, such as `20 spearman`.", ""
    )
    population: Count = field("The population in use, that of its buildings and army included.", "0")
    running: Annotated[
        tuple[UnderWay, ...], JobsUnderWay(Ref("building", "tech", "unit", "mission", within="economy"))
    ] = field("Jobs that are under way and paid for, with the time that each has left: `mine 5 20min`.", "")


class Planner(Model):
    """How the planner ranks investments. It changes the plan that is found, never what is legal."""

    build_weight: Weight = field("How much an hour of building adds to the price of an investment.", "1")
    research_weight: Weight = field("The same for an hour of research.", "0.3")
    train_weight: Weight = field("The same for an hour of training.", "0.1")
    horizon: Duration | None = field(
        "How long an investment has to pay for itself. Without it, the time that the plan has left.", None
    )


class Castle(Block):
    """A start and targets in an economy. `solve` finds a plan from the one to the other."""

    kind: ClassVar[str] = "castle"

    economy: Annotated[Reference, Ref("economy")] = field("The economy that it is played in.")
    start: Start = field("What it has at second 0.")
    targets: Annotated[
        tuple[Wanted, ...], Requirements(Ref("building", "tech", "unit", "resource", within="economy"))
    ] = field("What it must have all at once, such as `keep 5, 6 farm 3, longbow, 20 archer, 2000 gold`.")
    online: Annotated[tuple[Bounds[int], ...], ListOf(TimesOfDay())] = field(
        "The player's daily visits, such as `08:00..08:15, 19:00..01:00`. Jobs and missions start only during a "
        "visit. Second 0 is the start of the first one listed.",
        "",
    )
    pace: Annotated[Bounds[Fraction] | None, RangeOf(Quantity(TIME, example="2d"))] = field(
        "How long the targets should take at best, such as `2d..3d`.", None
    )
    rewards: Annotated[Rewards, words.Choice(Rewards, {"min": "minimum", "average": "mean"})] = field(
        "What a mission's range of reward counts as.", "mean"
    )
    planner: Planner = field("How the planner ranks investments.")


class Thresholds(Model):
    level_fall: Share = field("How far a level's cost, time or output may fall below the level before.")
    mission_return: Annotated[Fraction, Percent(maximum=None, example="100%")] = field(
        "The least that a mission's mean rewards come to, as a share of its costs."
    )


BLOCKS = (Economy, Castle)


def meaning(item: Requirement) -> str:
    """The kind that an item names. Where kinds share an id, its shape tells: `bow`, `bow 2` or `2 bow`."""
    if item.low is None:
        order = ("tech", "building", "unit", "resource")
    else:
        order = (
            ("unit", "resource", "building", "tech")
            if item.counted
            else ("building", "unit", "tech", "resource")
        )
    return next(kind for kind in order if kind in item.name.kinds)
