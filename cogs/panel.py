"""The buttons on a faction's panel, on reports and receipts, and under the gazette."""

from collections.abc import Mapping

from bot.app import Turnkeeper
from bot.games.desk import tickets
from bot.games.playing import briefing, information, order_form, orders, readiness
from bot.games.replies.forms import whole_text
from bot.messages import Action
from cogs.base import ButtonHandler, GameCog


class PanelButtons(GameCog):
    def buttons(self) -> Mapping[Action, ButtonHandler]:
        return {
            Action.ADD_ORDER: self.button_for(lambda _: order_form.choose_kind()),
            Action.SHOW_ORDERS: self.button_for(lambda _: orders.show()),
            Action.SHOW_STATUS: self.button_for(lambda _: information.status(None)),
            Action.SHOW_MAP: self.button_for(lambda _: information.show_map(None)),
            Action.READ_REPORT: self.button_for(lambda turn: information.whole_report(int(turn))),
            Action.READ_GAZETTE: self.button_for(lambda turn: information.whole_gazette(int(turn))),
            Action.READY: self.button_for(lambda _: readiness.set_ready(ready=True)),
            Action.NOT_READY: self.button_for(lambda _: readiness.set_ready(ready=False)),
            Action.TAKE_ADVICE: self.button_for(briefing.take_advice),
            Action.WRITE_TICKET: self.button_opening(lambda _: tickets.ticket_form()),
        }

    def forms(self) -> Mapping[Action, ButtonHandler]:
        return {Action.WRITE_TICKET: self.form_for(lambda _, values: tickets.open_ticket(whole_text(values), []))}


async def setup(bot: Turnkeeper) -> None:
    await bot.add_cog(PanelButtons(bot))
