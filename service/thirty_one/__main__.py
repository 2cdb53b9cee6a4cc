from thirty_one.cli.main import main

main(prog_name="thirty-one")
