"""The site's editions, and the house rules that hosts have saved."""
