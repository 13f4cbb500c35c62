"""The Django project. Its packages import each other in the order that `docs/architecture.md` gives."""
