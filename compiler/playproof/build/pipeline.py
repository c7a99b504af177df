"""One entry from file to tables: outline, variants, models, checks, lowering."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from playproof.binding.binder import Binder, mistake_of
from playproof.binding.model import Block, Model
from playproof.build.designer_blocks import KINDS, DesignerBlocks
from playproof.build.reading import files_named_in, observed_for_settings, outline_at, settings_of
from playproof.build.templates import with_templates
from playproof.build.top_level import top_level_faults
from playproof.checking.allowances import FindingFilter, filter_of
from playproof.checking.policy import Policy, bind_policy, has_every_key
from playproof.checking.runner import Checked, Found, check_block
from playproof.codes import codes_near
from playproof.games import default_policies, game_of
from playproof.outline.expansion import Outline, outline_of
from playproof.outline.nodes import Node
from playproof.outline.variants import merged, resolve_variants
from playproof.project.entries import TOP_LEVEL_KINDS, Entry
from playproof.project.recording import Observation, Recorder
from playproof.scripts.script import Script
from playproof_dsl.diagnostics import Diagnostic
from playproof_dsl.parser import is_misindented, parse
from playproof_dsl.source import Source
from playproof_runtime.games import GAME_OF_KIND
from playproof_runtime.tables import Table


@dataclass
class Analysis:
    """Everything known about one entry. Unused allowances and clashes between entries are `build`'s to find."""

    entry: Entry
    outline: Outline
    binder: Binder
    policy: Policy
    finding_filter: FindingFilter = field(default_factory=FindingFilter)
    blocks: list[Block] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    scripts: list[Script] = field(default_factory=list)
    # Each diagnostic, with the model that it is about, if that is known.
    found: list[Found] = field(default_factory=list)
    # No integrity error stood in the way: every block has its table and has had all its checks.
    is_sound: bool = False
    # All that was read from the disk.
    observations: set[Observation] = field(default_factory=set)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return [diagnostic for diagnostic, _ in self.found]

    def block(self, id: str) -> Block:
        return next(block for block in self.blocks if block.id == id)


def analyse(entry: Entry, edits: Mapping[str, str] | None = None) -> Analysis:
    """`edits` gives, for a top-level id, source text to lay over that block as a variant would."""
    reader = Recorder(entry.project.reader)
    read = partial(outline_at, entry.path, reader, entry.project.root)
    analysis = _analyse(entry, read(), reader, edits)
    # A missing brace and a spare one add up, and leave everything between them in the wrong block.
    sources = (
        each.source for (path, _), each in analysis.outline.documents.items() if path.suffix == ".play"
    )
    if _misplaced(analysis) and any(map(is_misindented, sources)):
        analysis = min(analysis, _analyse(entry, read(by_indentation=True), reader, edits), key=_misplaced)
    analysis.observations = reader.observations | observed_for_settings(entry.project)
    return analysis


def _misplaced(analysis: Analysis) -> int:
    return sum(each.code in ("unknown-block", "unknown-field") for each in analysis.diagnostics)


def _analyse(entry: Entry, outline: Outline, reader: Recorder, edits: Mapping[str, str] | None) -> Analysis:
    settings = settings_of(entry.project)
    outlines = [outline] if settings is None else [settings, outline]
    faults = [diagnostic for each in outlines for diagnostic in each.diagnostics]
    top = resolve_variants(_edited(with_templates(outline.top, settings), edits or {}, entry, faults), faults)
    policy = _policy(outlines, top)
    analysis = Analysis(entry, outline, Binder(top, files_named_in(outline, entry, reader)), policy)
    own = DesignerBlocks(analysis.binder, top)
    own.bind([*_project_rules(entry, faults), *(node for node in top.children if node.kind in KINDS)])
    faults += policy.diagnostics
    _bind_top_level(top, analysis)
    if analysis.binder.has_given_up:
        analysis.blocks = []
        analysis.found = [(fault, None) for fault in (*faults, *analysis.binder.diagnostics)]
        return analysis
    binding_faults = [*analysis.binder.diagnostics, *own.compile()]
    # A test that has fallen behind its content is an error, but the tables mean what they did.
    is_whole = not any(
        fault.severity == "error"
        for fault in (*faults, *(fault for fault in binding_faults if not own.is_in_a_test(fault.span)))
    )
    faults += binding_faults
    analysis.scripts = own.scripts

    documents = {document.source: document for each in outlines for document in each.documents.values()}
    games = {game_of(block.kind) for block in analysis.blocks}
    analysis.finding_filter = filter_of(
        policy, documents.values(), own.codes, partial(codes_near, games=games)
    )
    faults += analysis.finding_filter.faults
    # A curve repeats one mistake for each of its steps.
    first_of = {mistake_of(fault): fault for fault in reversed(faults)}
    found: list[Found] = [(fault, _model_at(fault, analysis)) for fault in reversed(first_of.values())]
    checked = _check(analysis)
    found += own.findings(analysis.blocks)
    analysis.found = [
        (kept, about) for each, about in found if (kept := analysis.finding_filter.apply(each, about))
    ]
    analysis.found += checked
    analysis.is_sound = (
        is_whole and not analysis.finding_filter.faults and len(analysis.tables) == len(analysis.blocks)
    )
    return analysis


def _policy(outlines: list[Outline], top: Node) -> Policy:
    """Other games than the entry's own are loaded only if a key needs them."""
    nodes = [node for each in outlines if (node := each.top.section("policy")) is not None]
    if not nodes:
        return Policy()
    own = tuple(
        dict.fromkeys(game_of(node.kind).policy for node in top.children if node.kind in GAME_OF_KIND)
    )
    return bind_policy(own if has_every_key(own, nodes) else default_policies(), *nodes)


def _project_rules(entry: Entry, faults: list[Diagnostic]) -> list[Node]:
    if (settings := settings_of(entry.project)) is None:
        return []
    rules = replace(settings.top, children=[node for node in settings.top.children if node.kind == "rule"])
    return resolve_variants(rules, faults).children


def _edited(top: Node, edits: Mapping[str, str], entry: Entry, faults: list[Diagnostic]) -> Node:
    children = []
    for node in top.children:
        if node.id is not None and node.id in edits:
            edit = outline_of(parse(Source("the edit", edits[node.id])), entry.path, entry.project.documents)
            faults += edit.diagnostics
            node = merged(node, replace(node, settings=edit.top.settings, children=edit.top.children))
        children.append(node)
    return replace(top, children=children)


def _bind_top_level(top: Node, analysis: Analysis) -> None:
    binder = analysis.binder
    for fault in binder.until_given_up(top_level_faults(top, analysis.entry.project)):
        binder.add(fault)
    for node in binder.until_given_up(top.children):
        if node.kind in GAME_OF_KIND:
            if (block := binder.bind_block(game_of(node.kind).blocks[node.kind], node)) is not None:
                analysis.blocks.append(block)
        elif node.kind not in TOP_LEVEL_KINDS:
            binder.top.doubt(node)
    binder.finish()


def _check(analysis: Analysis) -> list[Found]:
    """In the order of registration, so that an economy's table is there before its castles need it."""
    scopes = {block: analysis.binder.top.symbols[block.kind][block.id] for block in analysis.blocks}
    referrers: dict[Model | None, list[Block]] = defaultdict(list)
    for block, scope in scopes.items():
        for other in dict.fromkeys(scope.needs):
            referrers[other.model].append(block)
    done: dict[Model | None, Checked] = {}
    for block in sorted(analysis.blocks, key=lambda block: list(GAME_OF_KIND).index(block.kind)):
        scope = scopes[block]
        needed = [done[other.model] for other in dict.fromkeys(scope.needs) if other.model in done]
        done[block] = check_block(
            game_of(block.kind),
            block,
            not scope.has_faults,
            needed,
            analysis.policy,
            analysis.finding_filter,
            referrers[block],
        )
    analysis.tables = [checked.table for checked in done.values() if checked.table is not None]
    return [found for checked in done.values() for found in checked.found]


def _model_at(fault: Diagnostic, analysis: Analysis) -> Model | None:
    """The innermost model around a place, for allowances that name ids."""
    if fault.code not in analysis.finding_filter.codes_allowed_by_id:
        return None
    around = [
        model
        for block in analysis.blocks
        for model in block.walk()
        if model.origin.node.span.covers(fault.span)
    ]
    return around[-1] if around else None
