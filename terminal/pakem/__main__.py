from pakem.cli import main

main()
