"""The buttons by which a turn is played without typing a command."""

from bot.messages import Action, Button, Press


def ready_button(game_id: int, *, ready: bool) -> Button:
    """The button that changes whether a faction is `ready`. Each does one thing, however often it is tapped."""
    if ready:
        return Button("Not ready", Press(Action.NOT_READY, game_id))
    return Button("Ready", Press(Action.READY, game_id), "success")


def panel_buttons(game_id: int, *, ready: bool = False) -> list[Button]:
    """The buttons on a faction's panel."""
    return [
        Button("Add order", Press(Action.ADD_ORDER, game_id), "primary"),
        Button("Status", Press(Action.SHOW_STATUS, game_id)),
        Button("Map", Press(Action.SHOW_MAP, game_id)),
        Button("Message the moderator", Press(Action.WRITE_TICKET, game_id)),
        ready_button(game_id, ready=ready),
        Button("My orders", Press(Action.SHOW_ORDERS, game_id)),
    ]


def receipt_buttons(game_id: int, *, ready: bool = False) -> list[Button]:
    """The few of the panel's buttons that follow a receipt."""
    wanted = (Action.ADD_ORDER, Action.READY, Action.NOT_READY, Action.SHOW_ORDERS)
    return [button for button in panel_buttons(game_id, ready=ready) if button.press.action in wanted]
