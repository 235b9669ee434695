"""The routes: the JSON API, topic by topic, and the pages."""
