from askuser._cli import main

raise SystemExit(main())
