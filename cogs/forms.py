"""A `Form` as Discord's modal, and what comes back from it."""

from typing import Any

import discord

from bot.games.replies.forms import LONGEST_INPUT, Form, FormField
from bot.messages import Press
from bot.render.parts import control_label, cut_to

_LONGEST_TITLE = 45
_LONGEST_HINT = 100


async def show_form(interaction: discord.Interaction[Any], form: Form, game_id: int, turn: int | None) -> None:
    press = Press(form.action, game_id, form.subject, turn)
    modal = discord.ui.Modal(title=control_label(form.title, _LONGEST_TITLE), custom_id=press.custom_id)
    for field in form.fields:
        label = control_label(field.label, _LONGEST_TITLE)
        hint = cut_to(field.hint, _LONGEST_HINT)
        modal.add_item(discord.ui.Label(text=label, description=hint or None, component=_component(field)))
    # A finished modal is only sent, not kept in memory. The cogs answer it by its id.
    modal.stop()
    await interaction.response.send_modal(modal)


def _component(field: FormField) -> discord.ui.Item[Any]:
    if field.options:
        options = [
            discord.SelectOption(label=control_label(label, _LONGEST_HINT), value=value, default=value == field.filled)
            for value, label in field.options.items()
        ]
        return discord.ui.Select(
            custom_id=field.name, options=options, required=field.required, min_values=1 if field.required else 0
        )
    return discord.ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        default=field.filled[:LONGEST_INPUT] or None,
        max_length=LONGEST_INPUT,
        required=field.required,
    )


def values_of(interaction: discord.Interaction[Any]) -> dict[str, str]:
    """What was typed or chosen in a submitted form, by field."""
    return {one["custom_id"]: one.get("value") or "".join(one.get("values") or ()) for one in _submitted(interaction)}


def written_in(interaction: discord.Interaction[Any]) -> str:
    """All that was typed into a submitted form's boxes."""
    return "\n\n".join(one["value"] for one in _submitted(interaction) if one.get("value"))


def _submitted(interaction: discord.Interaction[Any]) -> list[dict[str, Any]]:
    data: Any = interaction.data or {}
    inputs: list[dict[str, Any]] = []
    for holder in data.get("components", ()):
        # A row holds a list of inputs, and a label holds one.
        inputs += holder.get("components") or [holder["component"]]
    return inputs
