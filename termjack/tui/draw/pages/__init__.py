"""Drawing every scene but the table: choices, and each kind of page."""
