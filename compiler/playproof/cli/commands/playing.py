"""`play`, for cases and matches. Each game defines its own options."""

from playproof.cli.detective import commands as cases
from playproof.cli.loading import load_content
from playproof.cli.maze import commands as matches
from playproof.cli.maze.choices import Role, Skill
from playproof.cli.options import Content, Id, Root, SaveTest, Seed
from playproof_runtime.errors import Refused


def play(
    paths: Content,
    id: Id = None,
    root: Root = None,
    seed: Seed = 0,
    save: cases.Save = None,
    resume: cases.Resume = None,
    save_test: SaveTest = None,
    judge: cases.Judge = None,
    judge_model: cases.JudgeModel = None,
    judge_timeout: cases.JudgeTimeout = None,
    language: cases.Language = None,
    html: cases.Html = None,
    role: matches.Side = Role.seeker,
    skill: matches.BotSkill = Skill.regular,
    style: matches.BotStyle = None,
    turns: matches.Turns = False,
    replay: matches.Replay = None,
) -> None:
    """Play a case or a match in the terminal, or write a case as a web page."""
    tables = load_content(paths, root)
    table = tables.pick(id, ["case", "match"])
    if table.kind == "case":
        from playproof_runtime.detective import Case

        case = tables.get(Case, table.id)
        _refuse_given(
            "a case",
            role=None if role is Role.seeker else role,
            skill=None if skill is Skill.regular else skill,
            style=style,
            turns=turns or None,
            replay=replay,
        )
        if html is not None:
            _refuse_given(
                "a web page",
                save=save,
                resume=resume,
                save_test=save_test,
                judge=judge,
                judge_model=judge_model,
                judge_timeout=judge_timeout,
            )
            cases.write_page(case, html, seed, language)
            return
        cases.play(
            tables,
            case,
            paths,
            root,
            seed=seed,
            save=save,
            resume=resume,
            save_test=save_test,
            judge=cases.judge_of(judge, judge_model, judge_timeout),
            language=language,
        )
    else:
        from playproof_runtime.maze import Match

        _refuse_given(
            "a match",
            html=html,
            save=save,
            resume=resume,
            judge=judge,
            judge_model=judge_model,
            judge_timeout=judge_timeout,
            language=language,
        )
        matches.play(
            tables,
            tables.get(Match, table.id),
            paths,
            root,
            seed=seed,
            role=role,
            skill=skill,
            style=style,
            turns=turns,
            replay=replay,
            save_test=save_test,
        )


def _refuse_given(what: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise Refused("bad_option", f"--{name.replace('_', '-')} does not apply to {what}")
