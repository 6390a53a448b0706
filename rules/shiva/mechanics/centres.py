"""Trade and religious centres, which are bought."""

from typing import Annotated, ClassVar

from rules.core.errors import Refused
from rules.core.instalments import Instalments
from rules.core.orders import Quote
from rules.core.orders.slots import Text
from rules.core.turns.events import Weight, only
from rules.core.turns.rulings import Ruling
from rules.core.turns.turn import Given
from rules.core.wording.prose import count
from rules.shiva import blanks
from rules.shiva.accounts import is_secular
from rules.shiva.house import ShivaHouse
from rules.shiva.mechanics.consent import has_ruler, odds_of_consent, ruler_consents
from rules.shiva.mechanics.spending import SPENDING_WORDS, ByInstalments, pay_and_apply, require_funded
from rules.shiva.state import CityOrLand, Nation, OrderContext, PlaceId, ShivaTurn
from rules.shiva.terms import Centre, Origin
from rules.shiva.view import ShivaDraft, ShivaView

SECTION = "Centres"
_BUILDING_WORDS = f"{SPENDING_WORDS} build create upgrade establish found new continue finish post TP"


def centres_built(nation: Nation, centre: Centre) -> int:
    return sum(town.centres.get(centre) is Origin.BUILT for town in nation.towns.values())


def centre_limit(nation: Nation, house: ShivaHouse) -> int:
    return nation.population // house.population_per_centre + len(nation.colonies)


def _cannot_build(view: ShivaView, place: CityOrLand, centre: Centre) -> str:
    nation = view.nation
    town = nation.towns.get(place.id)
    if town is None:
        return f"{place.name} is not your city, and you had no trading post there when this turn began."
    if centre in town.centres:
        return f"{place.name} is already a {centre}."
    if nation.turns_of_unrest:
        return "Last turn's unrest has stopped all work on centres until the next."
    limit = centre_limit(nation, view.house)
    if centres_built(nation, centre) >= limit:
        return f"Your Population and colonies support only {count(limit, centre)}."
    return ""


def _no_trade_centre(draft: ShivaDraft, place: CityOrLand) -> str:
    view = draft.view
    post = view.nation.posts.get(place.id)
    if post and place.owner and place.owner != view.faction and not post.chartered:
        owner = view.name_of(place.owner)
        return f"{owner} must agree to a trade centre in {place.name}: `propose charter to {owner}`."
    return _cannot_build(view, place, Centre.TRADE)


def _no_religious_centre(draft: ShivaDraft, place: CityOrLand) -> str:
    view = draft.view
    post = view.nation.posts.get(place.id)
    if is_secular(view.nation, view.house):
        return "A secular nation builds no religious centres."
    if post and Centre.TRADE not in post.centres:
        return f"The post in {place.name} must be a trade centre first."
    return _cannot_build(view, place, Centre.RELIGIOUS)


class BuildCentre(ByInstalments):
    """An order that pays toward a centre in a town."""

    centre: ClassVar[Centre]
    section = SECTION
    weight = Weight.NOTABLE
    extra_words = _BUILDING_WORDS

    place: PlaceId
    reason: Annotated[str, Text("reason")] = ""

    def account(self, nation: Nation, house: ShivaHouse) -> Instalments[int]:
        return Instalments(nation.towns[self.place].paid.get(self.centre, 0), house.centre_price)

    def asks_leave(self, nation: Nation, context: OrderContext) -> bool:
        """Whether a native ruler must be asked, which is done once, with the first payment."""
        begun = self.account(nation, context.house).paid
        return self.centre is Centre.TRADE and not begun and has_ruler(context.place(self.place), context.house)

    def quote(self, draft: ShivaDraft) -> Quote:
        view = draft.view
        place = view.place(self.place)
        account = self.account(view.nation, view.house)
        what = f"a {self.centre} in {place.name}"
        if draft.earlier(type(self)):
            raise Refused(f"You can work on only one {self.centre} a turn.")
        if not self.reason and not account.paid:
            raise Refused(f"A {self.centre} needs a reason: `{self.centre} in {place.name} because ...`.")
        leave = odds_of_consent(place, view.house) if self.asks_leave(view.nation, view) else ""
        quote = self.pay_toward(draft, account, what, f"{place.name} becomes a {self.centre}.")
        return Quote(quote.meaning + leave, quote.cost, quote.warning)

    def apply(self, nation: Nation, context: OrderContext) -> str:
        town = nation.towns[self.place]
        account = self.account(nation, context.house).after(self.ep)
        if not account.complete:
            town.paid[self.centre] = account.paid
            return f"You have paid {account} toward a {self.centre} in {town.name}."
        town.paid.pop(self.centre, None)
        town.centres[self.centre] = Origin.BUILT
        if self.centre is Centre.RELIGIOUS:
            town.faith = nation.faith
        return f"{town.name} is now a {self.centre}."


class BuildTradeCentre(BuildCentre):
    """Make a city, or a trading post from an earlier turn, a trade centre: +1 Trade. Give a reason."""

    kind = "trade-centre"
    form = "trade centre in {place} [for {ep}] [because {reason}]"
    verbs = ("trade centre", "trade center", "trading centre", "trading center", "TC")
    example = "trade centre in Porto because its wine sells everywhere"
    centre = Centre.TRADE

    place: Annotated[PlaceId, blanks.place("city or post", _no_trade_centre)]


class BuildReligiousCentre(BuildCentre):
    """Make a city or a trade centre a religious centre: +1 Culture, unless you are Secular. Give a reason."""

    kind = "religious-centre"
    form = "religious centre in {place} [for {ep}] [because {reason}]"
    verbs = ("religious centre", "religious center", "RC")
    example = "religious centre in Coimbra because pilgrims flock to its shrine"
    centre = Centre.RELIGIOUS

    place: Annotated[PlaceId, blanks.place("city", _no_religious_centre)]


def build_centres(turn: ShivaTurn) -> None:
    """Pay for the centres. It comes after the battles, so that war can interrupt the work."""
    turn.carry_out(BuildCentre, _build)


def _build(turn: ShivaTurn, given: Given[BuildCentre]) -> None:
    world = turn.state
    order = given.order
    nation = world.factions[given.faction]
    place = world.place(order.place)
    what = f"a {order.centre}"
    require_funded(turn, given)
    if place.id in world.battlefields or place.id not in nation.towns:
        raise Refused(f"The fighting at {place.name} stopped the work.")
    if order.reason:
        ruling = Ruling(
            key=f"centre/{given.faction}/{order.kind}",
            question=f"Is this reason enough for {what} of {nation.name} in {place.name}?",
            audience=only(given.faction),
            options={"yes": "Yes", "no": "No, and nothing is spent"},
            default="yes",
            quote=order.reason,
            about=f"On {what} in {place.name}:",
            routine=True,
        )
        if turn.ask(ruling) == "no":
            raise Refused("The moderator did not find the reason enough.")
    if not order.asks_leave(nation, world) or ruler_consents(turn, given.faction, place, what, SECTION):
        pay_and_apply(turn, given)
