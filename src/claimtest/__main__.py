from claimtest.cli import main

main()
