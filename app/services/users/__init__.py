"""Who is playing: guests, accounts, their sessions, and what is kept of them."""
