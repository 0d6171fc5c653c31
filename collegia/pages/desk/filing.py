from collegia.pages.desk.trays import Tray

TRAYS: list[Tray] = []
