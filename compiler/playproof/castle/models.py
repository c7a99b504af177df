"""An economy and its castles, as designers write them."""

from fractions import Fraction
from typing import Annotated, ClassVar, Literal

from playproof.binding.forms import words
from playproof.binding.forms.collections import Amounts, ListOf
from playproof.binding.forms.numbers import Bounds, Percent, Quantity, RangeOf, Whole
from playproof.binding.forms.references import Declares, Ref, Reference, Requirement
from playproof.binding.model import Block, Count, Duration, Model, Share, field
from playproof.castle.forms import OneOrEach, Requirements
from playproof_dsl.units import PLAIN, RATE, TIME
from playproof_runtime.castle.play.faults import MAX_UNITS

Rewards = Literal["mean", "minimum"]

Cost = Annotated[dict[Reference, int], Amounts(Ref("resource", "population"), Whole())]
Requires = Annotated[tuple[Requirement, ...], Requirements(Ref("building", "tech"))]
Resources = Annotated[tuple[Reference, ...], ListOf(Ref("resource"))]
Bonus = Annotated[Fraction, Percent(maximum="100000%", example="+5%")]
Weight = Annotated[Fraction, Quantity(PLAIN, maximum="1000", example="0.3")]

_COST = "What is paid at the start. Population is taken for good."
_REQUIRES = "Building levels (`library 4`, `tavern 1..3`) and techs that must be complete at the start."


class Level(Block):
    """One level of a building: the cost and time that buy it, and all that the building gives at it."""

    kind: ClassVar[str] = "level"
    is_numbered: ClassVar[bool] = True

    cost: Cost = field(_COST, "")
    time: Duration | None = field("How long the upgrade takes. Only level 1 may go without.", None)
    requires: Requires = field(_REQUIRES, "")
    rate: Annotated[
        Fraction | dict[Reference, Fraction] | None,
        OneOrEach(Ref("resource"), Quantity(RATE), "7/h wood, 2/h stone"),
    ] = field("How fast the building produces at this level.", None)
    capacity: Annotated[
        int | dict[Reference, int] | None,
        OneOrEach(Ref("resource", "population"), Whole(), "500 wood, 40 food"),
    ] = field("How much the building stores or houses at this level.", None)
    training: Bonus = field("How much faster units are trained while the building is at this level.", "0%")


class Building(Block):
    """Something that is raised level by level, on the building queue."""

    kind: ClassVar[str] = "building"

    produces: Resources = field("The resources that its levels' `rate` is of.", "")
    stores: Resources = field("The resources that its levels' `capacity` is for.", "")
    houses: Annotated[Reference | None, Ref("population")] = field(
        "The population that its levels' `capacity` is for.", None
    )
    requires: Requires = field("What every one of its levels requires, beside that level's own.", "")
    levels: tuple[Level, ...] = field("Its levels, from 1 up.")

    @property
    def top(self) -> int:
        return self.levels[-1].number if self.levels else 1

    @property
    def holds(self) -> tuple[Reference, ...]:
        return (*self.stores, self.houses) if self.houses else self.stores


class Tech(Block):
    """Something that is researched once, on the research queue."""

    kind: ClassVar[str] = "tech"

    cost: Cost = field(_COST, "")
    time: Duration = field("How long the research takes.")
    requires: Requires = field(_REQUIRES, "")
    production: Bonus = field("What it adds to all production. Bonuses add up, and do not compound.", "0%")


class Unit(Block):
    """Something that is trained one at a time, on the training queue, and can go on missions."""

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


class Mission(Block):
    """An errand for idle units. It can be repeated, but does not run twice at once."""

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
        "The name of the capacity that housing gives, and that costs take for good.", None
    )
    buildings: tuple[Building, ...] = field("Its buildings.")
    techs: tuple[Tech, ...] = field("Its techs.")
    units: tuple[Unit, ...] = field("Its units.")
    missions: tuple[Mission, ...] = field("Its missions.")


class Start(Model):
    """What a castle has at second 0."""

    stock: Annotated[dict[Reference, int], Amounts(Ref("resource", within="economy"), Whole())] = field(
        "Its resources. What the stores cannot hold is lost.", ""
    )
    levels: Annotated[tuple[Requirement, ...], Requirements(Ref("building", within="economy"))] = field(
        "Buildings that are not at level 1. Level 0 is not built yet.", ""
    )
    techs: Annotated[tuple[Reference, ...], ListOf(Ref("tech", within="economy"))] = field(
        "Techs that are already researched.", ""
    )
    units: Annotated[tuple[Requirement, ...], Requirements(Ref("unit", within="economy"))] = field(
        "Its army, such as `20 spearman`.", ""
    )
    population: Count = field("The population in use, that of its buildings and army included.", "0")


class Planner(Model):
    """How the planner ranks investments. It changes the plan that is found, never what is legal."""

    build_weight: Weight = field("What an hour of the building queue counts for.", "1")
    research_weight: Weight = field("What an hour of the research queue counts for.", "0.3")
    train_weight: Weight = field("What an hour of the training queue counts for.", "0.1")
    horizon: Duration | None = field(
        "How long an investment has to pay for itself. Without it, the time that the plan has left.", None
    )


class Castle(Block):
    """A start and targets in an economy. `solve` finds a plan from the one to the other."""

    kind: ClassVar[str] = "castle"

    economy: Annotated[Reference, Ref("economy")] = field("The economy that it is played in.")
    start: Start = field("What it has at second 0.")
    targets: Annotated[
        tuple[Requirement, ...], Requirements(Ref("building", "tech", "unit", within="economy"))
    ] = field("What it must come to have, such as `keep 5, longbow, 20 archer`.")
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
        order = ("tech", "building", "unit")
    else:
        order = ("unit", "building", "tech") if item.counted else ("building", "unit", "tech")
    return next(kind for kind in order if kind in item.name.kinds)
