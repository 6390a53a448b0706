"""Maps as the rules see them: graphs of places, and descriptions of pictures that the bot draws."""
