"""Public works, research and terraforming."""

from rules.star_powers import accounts
from rules.star_powers.computer.judgment import turns_left
from rules.star_powers.computer.science import next_field
from rules.star_powers.house import TREASURY
from rules.star_powers.mechanics.homeworlds import NameHomeworld
from rules.star_powers.mechanics.research import Research, StopResearch
from rules.star_powers.mechanics.terraforming import StopTerraforming, Terraform
from rules.star_powers.mechanics.trade import FoundPost
from rules.star_powers.mechanics.works import PublicWorks
from rules.star_powers.terms import Mood
from rules.star_powers.view import StarDraft


def govern(draft: StarDraft) -> None:
    """Order research, trading posts, terraforming and public works, and name a homeworld if it has none."""
    view = draft.view
    field = next_field(view)
    if field != view.power.research:
        draft.try_add(Research(tech=field) if field else StopResearch())
    for key in sorted(view.power.troops.keys() - view.worlds.keys()):
        if turns_left(view) * 2 * view.house.post_income > view.house.post_price:
            draft.try_add(FoundPost(world=key))
    _terraform(draft)
    if field or view.power.villain:
        _keep_people_happy(draft)
    else:
        _spend_all_on_works(draft)
    if view.capital and not view.power.homeworld:
        draft.try_add(NameHomeworld(world=view.capital))


def _terraform(draft: StarDraft) -> None:
    """Terraform with up to half of its production, and only while there is time to finish."""
    view = draft.view
    house = view.house
    spare = accounts.total_output(view.worlds.values(), view.power.tech, house) // 2
    spare -= accounts.terraforming_cost(view.worlds.values(), house)
    for key, world in sorted(view.worlds.items(), key=lambda one: one[1].kind):
        if (project := house.terraforming.get(world.kind)) is None:
            continue
        if world.terraformed_turns is None:
            is_feasible = project.price <= spare and turns_left(view) > house.terraforming_turns
            if is_feasible and draft.try_add(Terraform(world=key)):
                spare -= project.price
        elif 2 * turns_left(view) < house.terraforming_turns - world.terraformed_turns:
            draft.try_add(StopTerraforming(world=key))


def _keep_people_happy(draft: StarDraft) -> None:
    """Set public works for very happy people, with headroom so that growth calls for no new order every turn."""
    view = draft.view
    standing = view.power.public_works
    needed = accounts.works_for(Mood.VERY_HAPPY, view.population, view.house)
    wanted = min(needed + needed // 4, accounts.share_of(view.power.treasury, view.house.works_limit))
    if standing < min(needed, wanted) or standing > 2 * needed:
        draft.try_add(PublicWorks(amount=wanted))


def _spend_all_on_works(draft: StarDraft) -> None:
    """Put as much as is allowed into public works.

    An order above the limit may stand, so it is lowered only when the treasury cannot pay it.
    """
    view = draft.view
    limit = accounts.share_of(view.power.treasury, view.house.works_limit)
    if limit > view.power.public_works or draft.left[TREASURY] < 0:
        draft.try_add(PublicWorks(amount=limit))
