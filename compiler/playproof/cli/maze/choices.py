"""The words that options take. They are spelt out so that `--help` need not import the bots."""

from enum import StrEnum, auto


class Generator(StrEnum):
    wilson = auto()
    prim = auto()


class Drawing(StrEnum):
    text = auto()
    svg = auto()
    tmj = auto()
    json = auto()


class Role(StrEnum):
    seeker = auto()
    trapper = auto()


class Skill(StrEnum):
    novice = auto()
    regular = auto()
    expert = auto()


class SeekerStyle(StrEnum):
    rush = auto()
    stealth = auto()


class TrapperStyle(StrEnum):
    chase = auto()
    ambush = auto()
    camping = auto()


class Rotation(StrEnum):
    alternate = auto()
    fixed = auto()
    random = auto()
