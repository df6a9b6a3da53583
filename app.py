"""`python app.py` starts the dashboard, and `gunicorn app:server` serves it to a class.

It is a Dash app, in gdviz/hosts/server/: see layout.py and callbacks.py.
"""

from gdviz.hosts.cli import main
from gdviz.hosts.server.app import create_app, get_ready_for_a_class

if __name__ == "__main__":
    raise SystemExit(main())

app = create_app()
server = app.server
get_ready_for_a_class(app)
