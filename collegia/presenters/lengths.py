"""How long lists are on the pages, and so in the API unless it is asked otherwise."""

PERSONAL = 10
FROM_CO_AUTHORS = 4
FROM_COMMUNITY = 6
OWN_FEED = 20
EXPERTS = 15
