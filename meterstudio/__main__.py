from meterstudio.cli import main

main()
