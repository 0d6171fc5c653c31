from collegia.cli import main

main()
