"""What the bot shows of a game: `/status`, `/rules`, charts, maps and the stat sheet."""
