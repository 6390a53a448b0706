"""Creating a game."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from sqlmodel import func, select

from bot import limits
from bot.games import places
from bot.games.access import Caller
from bot.games.campaign import Campaign
from bot.games.desk.trial import Trial
from bot.games.running.service import Done, Games
from bot.games.shared import audit, history, map_files
from bot.games.shared.layout import reshape
from bot.games.shared.turns import new_secrets, open_turn
from bot.games.storage.stored import stored_rules
from bot.maps.uploads import MapUpload, RevisedMap
from bot.messages import Action, Button, Message, Press, join_button
from bot.store.peers import lock_key
from bot.store.tables import Game, Member, Phase
from bot.store.transactions import Moved, Transaction
from bot.work.threads import in_thread
from rules.core.contract.scenario import FEWEST_SEATS, MOST_SEATS
from rules.core.dice import Dice, Secrets
from rules.core.errors import Refused
from rules.core.history.changes import SetUp
from rules.core.maps.atlas import Atlas
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count
from rules.core.wording.words import slug
from rules.registry import find_rules, rules_of_scenario

_NEXT_STEPS = (
    "Players take seats with Join or `/game join`, or you seat them with `/game assign`. The computer plays the rest.",
    "Set the deadlines with `/turn schedule`.",
    "Begin with `/game start`.",
)


async def create_game(
    games: Games,
    caller: Caller,
    ruleset: str,
    name: str,
    seats: int | None,
    scenario_text: str | None,
    upload: MapUpload | None = None,
) -> Done[Message]:
    """Set a game up from its rule set's starter or a scenario, with the caller as its moderator."""
    if caller.guild_id is None or not caller.manages_server:
        raise Refused("Creating a game takes the Manage Server permission.")
    name = checked_name(name)
    rules = find_rules(ruleset)
    if seats is not None and not FEWEST_SEATS <= seats <= MOST_SEATS:
        raise Refused(f"A game has {FEWEST_SEATS} to {MOST_SEATS} factions.")
    if upload:
        map_files.rules_for_maps(rules)
    async with games.fair_share(caller):
        intake = await in_thread(map_files.read_upload, games.workers, upload, None, None) if upload else None
        atlas = intake.atlas if intake else None
        beginning = await in_thread(games.workers.run, _set_up, rules.id, scenario_text, seats, atlas, new_secrets())
        position = beginning.worked.after
        is_custom = scenario_text is not None or upload is not None
        if is_custom and (fault := await in_thread(Trial().fault_in, position, games.workers)):
            raise Refused(f"That scenario would break {fault}.")
        report = await in_thread(map_files.report, games.workers, position, intake, "xlsx") if intake else None
        campaign, message = await games.commit(partial(_create, games, caller, name, beginning, intake, report))
    return Done(message, campaign.game.id, needs_building=True)


@dataclass(frozen=True, slots=True)
class _Beginning:
    title: str
    story: str
    secrets: Secrets
    worked: history.WorkedChange


def _set_up(
    rules_id: str, scenario_text: str | None, seats: int | None, atlas: Atlas | None, secrets: Secrets
) -> _Beginning:
    rules = stored_rules(rules_id)
    if scenario_text is not None and (meant := rules_of_scenario(scenario_text)) is not rules:
        raise Refused(f"That scenario is for {meant.title}, not {rules.title}.")
    text = rules.starter.read_text(encoding="utf-8") if scenario_text is None else scenario_text
    scenario = rules.read_scenario(text)
    owners = len(atlas.owners) if atlas else 0
    usual_seats = owners if owners >= FEWEST_SEATS else scenario.seats
    change = SetUp(scenario=text, seats=seats or usual_seats, atlas=atlas)
    worked = history.WorkedChange.of(change, rules, change.apply(rules, None, Dice(secrets)))
    rules.require_sound(worked.after.state)
    return _Beginning(scenario.title, scenario.story, secrets, worked)


def _create(
    games: Games,
    caller: Caller,
    name: str,
    beginning: _Beginning,
    intake: RevisedMap | None,
    report: Message | None,
    session: Transaction,
) -> tuple[Campaign, Message]:
    campaign = claim_name(games, session, caller, name, lambda twin: twin.phase is Phase.LOBBY)
    if campaign is None:
        assert caller.guild_id is not None
        position = beginning.worked.after
        rules = position.rules
        game = Game(
            guild_id=caller.guild_id,
            name=name,
            rules_id=rules.id,
            schedule=rules.schedule,
            scheduled_at=games.clock(),
            settings=dict(rules.settings),
        )
        campaign = games.add(session, game, position)
        session.add(Member(game_id=game.id, user_id=caller.person.id, name=caller.person.name, moderator=True))
        open_turn(campaign, beginning.secrets)
        history.store(campaign, beginning.worked)
        if intake:
            map_files.keep(campaign, intake.picture)
        audit.record(campaign, caller, f"Created {name}, a game of {rules.title}.")
        campaign.outbox.post(places.ANNOUNCEMENTS, _invitation(campaign, beginning))
        campaign.outbox.post(
            places.DESK, Message(Page("The moderators' desk", _desk_lead(campaign), [Section("Next", _NEXT_STEPS)]))
        )
        if report:
            campaign.outbox.post(places.DESK, report)
    reshape(campaign, caller.room())
    lead = f"{campaign.rules.title}, with {count(len(campaign.state.seats), 'seat')}. You are its moderator."
    sections = [*(report.page.sections if report else ()), Section("Next", _NEXT_STEPS)]
    page = Page(f"{campaign.game.name} is ready", lead, sections)
    return campaign, Message(page, files=report.files if report else (), links=(places.ANNOUNCEMENTS, places.DESK))


def checked_name(typed: str) -> str:
    """A game's name, tidied. It refuses one that is empty or too long."""
    name = " ".join(typed.split())
    if not slug(name) or len(name) > limits.GAME_NAME_CHARACTERS:
        raise Refused(f"A game's name needs a letter or digit, and at most {limits.GAME_NAME_CHARACTERS} characters.")
    return name


def claim_name(
    games: Games, session: Transaction, caller: Caller, name: str, is_same: Callable[[Game], bool]
) -> Campaign | None:
    """Check that a new game may have that name in the server, and return None.

    If the name is of the caller's own game, whose set-up Discord interrupted, return that to be finished.
    """
    neighbours = session.rows(Game, guild_id=caller.guild_id)
    if twin := next((game for game in neighbours if slug(game.name) == slug(name)), None):
        campaign = games.open(session, twin)
        own = any(member.moderator and member.user_id == caller.person.id for member in campaign.rows.members())
        if not (own and twin.layout_stale and is_same(twin)):
            raise Refused(f"This server already has a game called {twin.name}. Choose another name.")
        return campaign
    if sum(game.phase is not Phase.ENDED for game in neighbours) >= limits.GAMES_A_SERVER:
        raise Refused(f"This server has {limits.GAMES_A_SERVER} games under way, which is the most. End one first.")
    session.check_unmoved = partial(_check_neighbours, caller.guild_id, {game.id for game in neighbours})
    return None


def _check_neighbours(guild_id: int | None, known: set[int], session: Transaction) -> None:
    """Raise `Moved` if another game has been made in the server meanwhile, since it may have taken the name."""
    connection = session.connection()
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(lock_key(f"create in {guild_id}"))))
    if not known.issuperset(connection.scalars(select(Game.id).where(Game.guild_id == guild_id))):
        raise Moved


def _desk_lead(campaign: Campaign) -> str:
    return (
        "Players' messages and each turn's hidden events arrive here. "
        f"Turns are due `{campaign.game.schedule}`, or as soon as every player is ready."
    )


def _invitation(campaign: Campaign, beginning: _Beginning) -> Message:
    rules = campaign.rules
    seats = f"There are {count(len(campaign.state.seats), 'seat')}. Join takes the first free one."
    lines = [Line(rules.summary, rules.title, note=rules.credit), Line(quote=beginning.story)]
    choice = Line(note="To choose your seat, use `/game join` in a channel where you can type.")
    page = Page(f"{campaign.game.name}: {beginning.title}", "", [Section("", lines), Section("", [seats, choice])])
    buttons = [join_button(campaign.game.id)]
    if rules.nations:
        buttons.append(Button("Apply with your own nation", Press(Action.APPLY, campaign.game.id)))
    return Message(page, buttons, explains_embeds=True)
