from mus.cli.main import main

main(prog_name="mus")
