from jarvis_fsm.cli import main

main()
