"""Our own limits. Each sits above real use, and the manual states them, most in docs/hosting.md."""

ORDERS_A_TURN = 1000
ORDER_SET_LINES = 3000
ORDER_SET_CHARACTERS = 100_000
POST_CHARACTERS_A_TURN = 500_000
"""For each faction."""
POST_FILE_BYTES = 16 * 1024 * 1024
"""Of a faction's pictures in a turn; and of a game's newest, those kept from older turns and put in its export."""
UPDATE_CHARACTERS = 100_000
UPDATE_PARTS = 200
"""Each change of readers starts one."""
UPDATE_PICTURES = 30
UPDATE_PICTURE_COPIES = 120
"""One in a private part is drawn or sent once for each faction."""
UPDATE_PICTURE_BYTES = 16 * 1024 * 1024
"""Of a game's newest, as they are kept."""
UPLOAD_BYTES = 8 * 1024 * 1024
GAME_NAME_CHARACTERS = 50
GAMES_A_SERVER = 50
"""Not counting those that have ended."""
ROLLS_A_TURN = 2000
"""For each person in each game."""
MESSAGES_AN_HOUR = 1000
BYTES_AN_HOUR = 100 * 1024 * 1024
"""Both for each person, counting what their commands have the bot post in channels."""
COMMANDS_AT_ONCE_A_SERVER = 4
MODERATORS_COMMANDS_AT_ONCE_A_SERVER = 2
TURNS_AT_ONCE_A_SERVER = 2
CONFERENCES_HOSTED = 10
APPLICATIONS_WAITING = 100
TICKET_FILE_BYTES = 24 * 1024 * 1024
"""Of a game's newest ticket attachments, kept for its export."""
EXPORT_FILES = 8
"""Each of `UPLOAD_BYTES`."""
EXPORT_BYTES = 1024 * 1024 * 1024
"""Uncompressed."""
EXPORT_STORED_BYTES = 256 * 1024 * 1024
"""Its history, compressed as the database keeps it."""
EXPORT_PIECE_BYTES = 64 * 1024 * 1024
"""The most of an export that is parsed at once."""
EXPORT_STATES = 20_000
MAP_PIXELS = 40_000_000
MAP_SIDE = 16_000
MAP_FILE_BYTES = 24 * 1024 * 1024
"""Of all the maps that a game has had, which it keeps for rollbacks and exports."""
COMMAND_SECONDS = 30
"""Of processor time in the bot's own process. Work in a worker process has the host's limits."""
COMMAND_MEGABYTES = 1024
"""How far the bot's own process may grow while one command is worked on."""
REPRICINGS_A_COMMAND = 10_000
"""Replacing an order prices those after it again."""
