from makeready_server.cli import main

main()
