from c8site.cli import main

main()
